"""After any edits, the server's settled diagnostics are those of a fresh run of the command."""

from random_edits import findings_after_edits


async def test_any_edits_end_in_the_commands_findings(any_editor, osimlint):
    served, fresh = await findings_after_edits(any_editor, osimlint)
    assert served == fresh

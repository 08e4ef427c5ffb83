"""`--annotate`: a copy of each .docx, with a comment at each finding."""

from collections.abc import Callable, Iterable, Iterator

from osimlint.cli.console import complain
from osimlint.cli.reports.report import CheckedFile
from osimlint.errors import OsimlintError
from osimlint.project.file_types import ANNOTATED_SUFFIX
from osimlint.project.rewrite import write_atomically
from osimlint.prose.office_comments import Comment, with_comments


def annotated(
    files: Iterable[CheckedFile], on_error: Callable[[str], None]
) -> Iterator[CheckedFile]:
    for file in files:
        try:
            if file.findings and file.document.format.name == "docx":
                _write_copy(file)
            elif file.document.format.name != "docx" and not file.target.walked_from:
                raise OsimlintError(f"{file.path}: only a .docx can be annotated")
        except OsimlintError as error:
            on_error(str(error))
        yield file


def _write_copy(file: CheckedFile) -> None:
    copy = file.path.with_suffix(ANNOTATED_SUFFIX)
    if copy.exists(follow_symlinks=False):  # The writer may have worked in it.
        raise OsimlintError(f"{copy}: already there, so it was not written; move or delete it")
    comments = [
        Comment(each.line - 1, each.column - 1, each.end_column - 1, each.message)
        for each in file.findings
    ]
    data = with_comments(file.source.data, str(file.path), comments)
    write_atomically(copy, data, mode=file.path.stat().st_mode & 0o666 | 0o200)
    complain(f"wrote {copy}")

"""`osimlint check`: the options, and what is done with the findings."""

import argparse
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from pkgutil import resolve_name

from osimlint.cli.arguments import add_settings, given_settings, positive
from osimlint.cli.batch import Batch
from osimlint.cli.console import complain, printable
from osimlint.cli.reports import REPORTS
from osimlint.cli.reports.report import STANDARD_INPUT, CheckedFile, Report
from osimlint.cli.reports.text import place
from osimlint.engine.cache import Cache, default_cache_file
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import apply_fixes, confident_fixes
from osimlint.engine.linter import Linter
from osimlint.errors import OsimlintError
from osimlint.languages.profile import known_languages
from osimlint.project.baseline import BASELINE_NAME
from osimlint.project.config import ConfigFinder
from osimlint.project.discovery import Discovery, Target
from osimlint.project.paths import absolute
from osimlint.project.rewrite import edited_baseline
from osimlint.prose.formats import FORMATS, format_named
from osimlint.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "osimlint [check] [OPTION ...] [PATH ...]"
    parser.epilog = "Exit code: 0 for no findings, 1 for findings, 2 for an error."
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files and folders, or - for standard input (default: the current folder)",
    )
    add = parser.add_argument
    add("--format", choices=REPORTS, help="default: full on a terminal, otherwise concise")
    add("--exit-zero", action="store_true", help="exit with 0 even if there are findings")
    add_settings(parser)

    add = (
        parser.add_argument_group("acting on findings").add_mutually_exclusive_group().add_argument
    )
    add("--diff", action="store_true", help="show what --fix would change")
    add("--fix", action="store_true", help="apply the confident fixes, and report the rest")
    add("--interactive", "-i", action="store_true", help="ask what to do with each finding")
    add("--annotate", action="store_true", help="write a copy of each .docx, with comments")
    add("--baseline", action="store_true", help="record the findings, so that only new ones fail")

    add = parser.add_argument_group("input").add_argument
    types = [format.name for format in FORMATS]
    type_help = f"read named files and standard input as one of: {', '.join(types)}"
    add("--type", choices=types, metavar="TYPE", help=type_help)
    add("--stdin-filename", type=Path, metavar="PATH", help="the file that standard input is from")
    add("--no-baseline", action="store_true", help="report the recorded findings too")
    add("--pre-commit", action="store_true", help="skip named files that hold no prose")

    add = parser.add_argument_group("running").add_argument
    add("--jobs", "-j", type=positive, metavar="N", help="threads to use (default: one a core)")
    add("--no-cache", action="store_true", help="neither read nor write the result cache")


def run(args: argparse.Namespace) -> int:
    args.paths = args.paths or ["-" if args.stdin_filename else "."]
    _refuse_conflicts(args)
    use_baseline = not (args.baseline or args.no_baseline)
    configs = ConfigFinder(
        given_settings(args), "command line", use_baseline=use_baseline, from_hook=args.pre_commit
    )
    with ExitStack() as stack:
        cache = None if args.no_cache else stack.enter_context(closing(Cache(default_cache_file())))
        batch = Batch(Linter(threads=args.jobs, cache=cache))
        targets = _find_targets(args, configs, batch)
        files: Iterator[CheckedFile] = stack.enter_context(closing(batch.check(targets)))
        if args.baseline:
            _record_baselines(files, configs)
            is_clean = True
        elif args.interactive:
            from osimlint.cli.interactive import Review

            is_clean = Review(configs, batch.fail).settle(files)
        elif args.annotate:
            from osimlint.cli.annotate import annotated

            is_clean = _report(annotated(files, batch.fail), batch, args)
        else:
            is_clean = _report(_fix(files, batch, args) if args.fix else files, batch, args)
        batch.tell_of_unread()
    return 2 if batch.errors else 0 if is_clean or args.exit_zero else 1


def _refuse_conflicts(args: argparse.Namespace) -> None:
    for option in ("diff", "interactive", "baseline"):
        if getattr(args, option) and args.format:
            raise OsimlintError(f"--{option} has an output of its own; leave out --format")
    for option in ("fix", "interactive", "annotate", "baseline"):
        if getattr(args, option) and "-" in args.paths:
            raise OsimlintError(f"--{option} works on files, not on standard input")
    if args.stdin_filename and "-" not in args.paths:
        raise OsimlintError("--stdin-filename names standard input; pass - as the path")
    if "" in args.paths:
        raise OsimlintError("a path is empty")


def _find_targets(args: argparse.Namespace, configs: ConfigFinder, batch: Batch) -> list[Target]:
    named_format = format_named(args.type) if args.type else None
    discovery = Discovery(configs, batch.fail, named_format, from_hook=args.pre_commit)
    targets = discovery.find(Path(path) for path in args.paths if path != "-")
    if "-" in args.paths:
        if args.stdin_filename:
            batch.piped = discovery.named(args.stdin_filename)
        else:
            format = named_format or format_named("text")
            batch.piped = Target(STANDARD_INPUT, format, configs.for_folder(Path()))
        targets += [batch.piped] if batch.piped else []
    batch.passed_over = discovery.passed_over
    if not (targets or batch.errors or args.pre_commit):
        complain("nothing was checked: every file is excluded, ignored or of another type")
    return targets


def _report(files: Iterable[CheckedFile], batch: Batch, args: argparse.Namespace) -> bool:
    """Whether there were no findings."""
    default = "full" if sys.stdout.isatty() else "concise"
    name = "diff:DiffReport" if args.diff else REPORTS[args.format or default]
    report: Report = resolve_name(f"osimlint.cli.reports.{name}")()
    counts: Counter[str] = Counter()
    for file in files:
        counts["file"] += 1
        if file.findings:
            counts.update(finding=len(file.findings), fixable=len(confident_fixes(file.findings)))
            report.add(file)
            sys.stdout.flush()
    report.finish(batch.errors)
    if args.diff:
        if unsure := counts["finding"] - counts["fixable"]:
            complain(f"--fix would leave {counted(unsure, 'finding')}; see them without --diff")
    elif (args.format or default) == "full" and counts["file"]:
        found = counted(counts["finding"], "finding") if counts["finding"] else "No findings"
        hint = f" --fix would fix {counts['fixable']:,}." if counts["fixable"] else ""
        print(f"{found} in {counted(counts['file'], 'file')}.{hint}")
    return not counts["finding"]


def _fix(
    files: Iterable[CheckedFile], batch: Batch, args: argparse.Namespace
) -> Iterator[CheckedFile]:
    """Apply and list the confident fixes, and yield each file as it then stands."""
    listing = sys.stdout if args.format in (None, "full", "concise") else sys.stderr
    rewritten = []
    for file in files:
        try:
            fixes = apply_fixes(file.source, file.document, confident_fixes(file.findings))
        except OsimlintError as error:
            batch.fail(str(error))
            fixes = []
        if not fixes:
            yield file
            continue
        rewritten.append(file.target)
        for finding, word in fixes:
            change = printable(f"fixed {finding.word} to {word}")
            print(place(file.path, finding), change, file=listing, flush=True)
    yield from batch.check(rewritten)


def _record_baselines(files: Iterable[CheckedFile], configs: ConfigFinder) -> None:
    """Files that were not checked, or not in all their languages, keep their entries."""
    by_home: defaultdict[Path, list[tuple[Path, list[Finding], bool]]] = defaultdict(list)
    for file in files:
        path = absolute(file.path)
        baseline = configs.baseline_for(path.parent)
        lacks_pack = not set(file.document.unchecked).isdisjoint(known_languages())
        home = baseline.file if baseline else file.target.home / BASELINE_NAME
        by_home[home].append((path, file.findings, lacks_pack))
    for home, records in by_home.items():
        with edited_baseline(home) as baseline:
            for path, findings, lacks_pack in records:
                baseline.record(path, findings, keep_old=lacks_pack)
            baseline.forget_missing_files()
        recorded = counted(sum(len(findings) for _, findings, _ in records), "finding")
        print(printable(f"Recorded {recorded} in {os.path.relpath(home)}"))

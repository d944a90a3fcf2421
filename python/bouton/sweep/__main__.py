"""`python -m bouton.sweep`."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import signal
import sys
from collections.abc import Sequence

from .. import _native
from .._errors import Error, InputError
from . import _lists, _sylver
from ._file import SweepFile
from ._jobs import Row
from ._output import printable, tally, write
from ._run import Settings

ANSWERED, FAILED, BAD_INPUT, UNDECIDED = range(4)
EPILOG = """examples:
  python -m bouton.sweep period '0.???' --time 10 --out octal.db
  python -m bouton.sweep solve --batch positions.txt --out positions.db
  python -m bouton.sweep sylver 16 26 88 --time 600 --out moves.db --store 16.db
  python -m bouton.sweep show octal.db --format csv

exit status: 0 all done, 1 something failed, 2 bad input, 3 something is undecided"""


def _parser() -> argparse.ArgumentParser:
    shown = argparse.ArgumentParser(add_help=False)
    shown.add_argument("--format", choices=["text", "json", "csv"], default="text", help="how to print the jobs")
    shown.add_argument("--json", dest="format", action="store_const", const="json", help="one object for each job")
    run = argparse.ArgumentParser(add_help=False, parents=[shown])
    run.add_argument("--out", required=True, metavar="FILE", help="keeps each result, so that a rerun does the rest")
    run.add_argument("--time", default=Settings.time, metavar="SECONDS", help="for each job (default: %(default)s)")
    run.add_argument("--memory", metavar="SIZE", help="for each job (default: 1G, or less if there is less)")
    run.add_argument("--threads", default=Settings.threads, metavar="N", help="for each job (default: %(default)s)")
    run.add_argument("--scheduler", metavar="ADDRESS", help="or its .json file (default: start a local cluster)")
    run.add_argument(
        "--workers", type=int, metavar="N", help="of the local cluster (default: as cores and memory allow)"
    )
    run.add_argument("--store", metavar="FILE", help="merge the results and checkpoints into this store")
    run.add_argument("--hints", metavar="FILE", help="positions believed to be P, which only order the work")
    run.add_argument("--retry", action="store_true", help="try undecided and failed jobs again")
    run.add_argument("--quiet", action="store_true", help="show no progress")
    listed = argparse.ArgumentParser(add_help=False, parents=[run])
    listed.add_argument("--batch", metavar="FILE", help="a job on each line (- is standard input)")

    parser = argparse.ArgumentParser(
        "python -m bouton.sweep",
        description="Run many jobs on a Dask cluster, and save each result as it arrives.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(dest="command", required=True)
    solve = commands.add_parser("solve", parents=[listed], help="solve each position")
    solve.add_argument("jobs", nargs="*", metavar="POSITION", help="each as one word, such as 'nim 3 5 7'")
    solve.add_argument("--misere", action="store_true", help="whoever cannot move wins")
    solve.add_argument("--moves", choices=["all", "least", "one", "none"], help="which winning moves to find")
    solve.add_argument("--grundy", action="store_true", help="find the Grundy value, even where that costs extra")
    period = commands.add_parser("period", parents=[listed], help="find the period of each of the rules")
    period.add_argument(
        "jobs", nargs="*", metavar="RULES", help="each as one word; a ? is every octal digit, and \\? the mark ?"
    )
    period.add_argument("--to", metavar="N", help="the largest heap to compute")
    period.add_argument("--misere", action="store_true", help="whoever cannot move wins")
    period.add_argument("--outcomes", action="store_true", help="the period of who wins")
    sylver = commands.add_parser("sylver", parents=[run], help="share out the moves of one Sylver position")
    sylver.add_argument("numbers", nargs="+", help="the numbers named")
    sylver.add_argument("--to", metavar="N", help="the last move that gets a job; needed unless the gcd is 1, 2 or 3")
    commands.add_parser("show", parents=[shown], help="print what a file holds").add_argument("file")
    return parser


def _finish(rows: Sequence[Row], form: str) -> int:
    write(rows, form)
    print(tally(rows), file=sys.stderr)
    statuses = {row.status for row in rows}
    return FAILED if "failed" in statuses else UNDECIDED if "undecided" in statuses else ANSWERED


def _one_position(given: argparse.Namespace, settings: Settings) -> int:
    rows, reply = _sylver.sweep(" ".join(given.numbers), given.out, settings, given.to)
    write(rows, given.format)
    answer = json.loads(reply["json"])
    if given.format == "json":
        print(json.dumps({"answer": answer}))
    else:
        by = "".join(f", won by {winning['move']}" for winning in answer["winning_moves"])
        store = printable(os.fspath(settings.store or _sylver.store_beside(given.out)))
        words = f"\n{answer['position']} is {answer['outcome']}{by}.\n{answer['reason']}\nThe store is `{store}`."
        print(words, file=sys.stdout if given.format == "text" else sys.stderr)
    return UNDECIDED if answer["outcome"] == "unknown" else ANSWERED


def _run(given: argparse.Namespace) -> int:
    if given.command == "show":
        with contextlib.closing(SweepFile(given.file, to_write=False)) as saved:
            return _finish(list(saved.rows().values()), given.format)
    shared = ("time", "memory", "threads", "scheduler", "workers", "store", "hints", "retry")
    settings = Settings(**{name: getattr(given, name) for name in shared}, progress=not given.quiet)
    if given.command == "sylver":
        return _one_position(given, settings)
    jobs = given.jobs + (_native.lines(given.batch) if given.batch else [])
    if not jobs:
        raise InputError("there are no jobs", "give them as words, or in a file with `--batch`")
    if given.command == "solve":
        return _finish(_lists.solve(jobs, given.out, settings, given.misere, given.moves, given.grundy), given.format)
    return _finish(_lists.period(jobs, given.out, settings, given.to, given.misere, given.outcomes), given.format)


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _run(_parser().parse_args())
        sys.stdout.flush()
        return status
    except Error as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except KeyboardInterrupt:
        print("Interrupted. All that had arrived is saved, and a rerun does the rest.", file=sys.stderr)
        return UNDECIDED
    except BrokenPipeError:
        # Whoever closed the pipe has read all that they want, and Python would flush it once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ANSWERED


if __name__ == "__main__":
    sys.exit(main())

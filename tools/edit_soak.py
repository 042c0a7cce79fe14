"""Give each field of a save some thirty odd values: it must be refused, or play to its end and report.

    python -m tools.edit_soak [--share 0.1] [--maps]

Exits 1 if an edit gives anything else.
"""

import argparse
import os
import sys
import tempfile
import traceback
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

from tests.storage.edits import ODD_VALUES, fields, try_edit


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--share", type=float, default=1, help="of the edits, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--maps", action="store_true", help="draw the report's maps too, which is slow")
    args = parser.parse_args()
    edits = list(product(fields(), ODD_VALUES))
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDWINTER_HOME"] = home
        for field, value in Random(args.seed).sample(edits, round(len(edits) * args.share)):
            try:
                outcomes[
                    "played" if try_edit(Path(home, "x.redwinter"), field, value, args.maps) else "refused"
                ] += 1
            except Exception as error:
                outcomes["faults"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"FAULT {field} = {value!a}: {error!a:.100} in {place.name}", flush=True)
    print(
        f"{len(fields())} fields: "
        + ", ".join(f"{outcomes[o]:,} {o}" for o in ("refused", "played", "faults"))
    )
    return 1 if outcomes["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())

"""`python -m reference`"""

import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a teacher's csv.py would shadow Python's.
    if sys.path[0] == os.getcwd():
        sys.path.append(sys.path.pop(0))
    # No matrix here is large enough for threads, and starting them slows every run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from reference.cli.main import main

    sys.exit(main(sys.argv[1:]))

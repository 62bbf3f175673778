"""`hall`, on a `Machine`.

python -m tests.benchmarks.crashes.launcher FILE serve ...
"""

import sys

if __name__ == "__main__":
    from hall.log import clock
    from tests.benchmarks.crashes.machine import Machine

    clock.SYSTEM_TIME = Machine.load(sys.argv.pop(1)).enter()
    from hall.cli import main

    main()

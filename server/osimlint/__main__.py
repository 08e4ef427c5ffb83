import sys

from osimlint.cli.main import main

sys.exit(main())

#!/usr/bin/env python
from warroom.cli import main

if __name__ == "__main__":
    main()

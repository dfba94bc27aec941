"""Pin the conda-forge tools by checksum. Run it after changing a tool's version.

python scripts/lock_tools.py linux-64 osx-arm64 win-64
"""

import sys

from reqloom.settings import load_settings
from reqloom.toolbox import conda
from reqloom.toolbox.programs import tools_for

for platform in sys.argv[1:]:
    for tool in tools_for(platform):
        lock = conda.LOCKS / f"{tool.name}-{tool.data_from or platform}.txt"
        conda.write_lock(lock, conda.solve(tool, platform, load_settings()))

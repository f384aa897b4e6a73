"""For a content repository's CI: audits its SQL, and fails on a fault. Arguments: SQL [BASE...].

It walks the dungeons if ACDREAM_DAT_DIR names the data files, and else checks only the rows.
"""

import os
import sys

import acdream

if __name__ == "__main__":
    sql, *base = sys.argv[1:] or sys.exit(__doc__)
    try:
        world = acdream.World() if os.environ.get("ACDREAM_DAT_DIR") else None
        content = acdream.Content(sql, world, base=base)
        faults = [fault for id in content.landblocks for fault in content.audit(id).faults]
    except acdream.Error as error:
        sys.exit(str(error))
    for fault in faults:
        print(f"{fault.file or sql}:{fault.line}: error: {fault.message}, at {fault.position}")
    print(f"{len(content.landblocks)} landblocks, {len(faults)} faults")
    sys.exit(bool(faults))

"""`scripts/catalogue`: update and compile the catalogues, and list what is left to translate."""

import sys

from scripts.translation.updating import TRANSLATED, faults, update

update()
found = [fault for language in TRANSLATED for fault in faults(language)]
print(*found or ["Every sentence is translated."], sep="\n")
sys.exit(1 if found else 0)

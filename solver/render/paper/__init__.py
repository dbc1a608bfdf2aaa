"""PNG and PDF. They carry their own font, so they show Chinese on a machine that has none."""

from pathlib import Path

FONT = Path(__file__).with_name("fonts") / "wqy-microhei.woff"

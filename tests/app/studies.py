"""Reads what rankine-study wrote."""

import base64
import csv
import re
from pathlib import Path

HOSTILE = "=a <b> & \"c\" 'é' $(touch d) $^^$"


def rows(folder="studies/s", name="results.csv"):
    with open(f"{folder}/{name}") as file:
        return list(csv.DictReader(file))


def charts(folder="studies/s"):
    report = Path(folder, "report.html").read_text()
    return {title: base64.b64decode(svg).decode() for title, svg in
            re.findall(r'<img alt="(.*?)" src="data:image/svg\+xml;base64,(.*?)"', report)}

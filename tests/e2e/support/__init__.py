"""What the fixtures in conftest.py are made of."""

from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
SHOP = PROJECT / "examples" / "shop"

#!/usr/bin/env python3
"""Prints the SQL that creates and fills the sample shop.

Every run gives the same rows, except that the dates move so that the shop's history ends yesterday, and that a
sale falls in the month before last. That gives "why did revenue drop last month?" an answer.
"""

import argparse
import random
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from wording import GENERAL_TOPICS, OPENINGS, OPINIONS, PRODUCTS, REGIONS, RELATIVES, TIMES, VERDICTS, Product

SEED = 1
CUSTOMERS = 300
HISTORY_DAYS = 900
PRICE_RISE_DAYS_AGO = 365
SALE_CATEGORY = "Cookware"
ROWS_PER_INSERT = 200

TABLES = {
    "customers": """
    id INTEGER PRIMARY KEY,
    name VARCHAR(80) NOT NULL,
    email VARCHAR(120),
    city VARCHAR(60),
    country VARCHAR(60) NOT NULL,
    status VARCHAR(20) NOT NULL,
    signed_up_on DATE NOT NULL""",
    "products": """
    id INTEGER PRIMARY KEY,
    name VARCHAR(80) NOT NULL,
    category VARCHAR(40) NOT NULL,
    material VARCHAR(40),
    price DECIMAL(10, 2) NOT NULL,
    stock INTEGER NOT NULL,
    description TEXT NOT NULL""",
    "orders": """
    id INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL,
    status VARCHAR(20) NOT NULL,
    payment_method VARCHAR(20) NOT NULL,
    total DECIMAL(10, 2) NOT NULL,
    ordered_at {timestamp} NOT NULL,
    shipped_at {timestamp},
    FOREIGN KEY (customer_id) REFERENCES customers (id)""",
    "order_items": """
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL,
    product_id INTEGER NOT NULL,
    quantity INTEGER NOT NULL,
    unit_price DECIMAL(10, 2) NOT NULL,
    FOREIGN KEY (order_id) REFERENCES orders (id),
    FOREIGN KEY (product_id) REFERENCES products (id)""",
    "reviews": """
    id INTEGER PRIMARY KEY,
    product_id INTEGER NOT NULL,
    customer_id INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    body TEXT,
    written_at {timestamp} NOT NULL,
    FOREIGN KEY (product_id) REFERENCES products (id),
    FOREIGN KEY (customer_id) REFERENCES customers (id)""",
}

# For each engine: how to say that the script is UTF-8, and the type of a time with no zone.
DIALECTS = {
    "sqlite": ("PRAGMA encoding = 'UTF-8';", "TIMESTAMP"),
    "postgresql": ("SET client_encoding = 'UTF8';", "TIMESTAMP"),
    "mysql": ("SET NAMES utf8mb4;", "DATETIME"),
}

Cell = int | str | Decimal | date | None


def money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def email_address(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold().replace("ı", "i")).encode("ascii", "ignore").decode()
    return plain.replace("'", "").replace(" ", ".") + "@example.com"


class Shop:
    """Plays the shop's history forward and keeps the rows, by table."""

    def __init__(self, today: date) -> None:
        self.rows: dict[str, list[tuple[Cell, ...]]] = defaultdict(list)
        self.random = random.Random(SEED)
        self.now = datetime.combine(today, time())
        self.names: set[str] = set()
        self.reviewed: set[tuple[int, Product]] = set()
        self.product_ids = {product: self.add_product(product) for product in PRODUCTS}

        ages = sorted((self.random.randint(2, HISTORY_DAYS) for _ in range(CUSTOMERS)), reverse=True)
        visits = [visit for age in ages for visit in self.add_customer(age)]
        for ordered_at, customer in sorted(visits):
            self.add_order(customer, ordered_at)

    def add(self, table: str, *cells: Cell) -> int:
        row_id = len(self.rows[table]) + 1
        self.rows[table].append((row_id, *cells))
        return row_id

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def weighted(self, weights: dict[str, int]) -> str:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def one_of(self, listed: str) -> str:
        return self.random.choice(listed.split(", "))

    def daytime(self, day: datetime, days_later: int) -> datetime:
        seconds = self.random.randrange(7 * 3600, 23 * 3600)
        return datetime.combine(day, time()) + timedelta(days=days_later, seconds=seconds)

    def add_product(self, product: Product) -> int:
        stock = 0 if self.chance(0.12) else self.random.randint(3, 180)
        return self.add("products", product.name, product.category, product.material, money(product.cents), stock,
                        product.description)

    def add_customer(self, age: int) -> list[tuple[datetime, int]]:
        """Adds one who signed up `age` days ago, and returns when they will order."""
        region = self.random.choices(REGIONS, [region.weight for region in REGIONS])[0]
        while (name := f"{self.one_of(region.given_names)} {self.one_of(region.family_names)}") in self.names:
            pass
        self.names.add(name)
        status = self.weighted({"active": 78, "suspended": 6, "closed": 16})
        signed_up = self.now - timedelta(days=age)
        customer = self.add("customers", name, None if self.chance(0.06) else email_address(name),
                            None if self.chance(0.04) else self.one_of(region.cities), region.country, status,
                            signed_up.date())

        shopping_days = age if status == "active" else self.random.randint(1, age)
        orders = 0 if self.chance(0.1) else 1 + int(self.random.expovariate(110 / shopping_days))
        return [(self.daytime(signed_up, self.random.randrange(shopping_days)), customer) for _ in range(orders)]

    def add_order(self, customer: int, ordered_at: datetime) -> None:
        shipped_at = self.daytime(ordered_at, self.random.randint(1, 5))
        status = self.order_status(shipped_at)
        size = self.random.choice([1, 1, 1, 2, 2, 3, 4])
        basket = dict.fromkeys(self.random.choices(PRODUCTS, [product.popularity for product in PRODUCTS], k=size))
        lines = [self.order_line(product, ordered_at) for product in basket]

        order = self.add("orders", customer, status, self.weighted({"card": 70, "bank transfer": 18, "voucher": 12}),
                         money(sum(quantity * cents for _, quantity, cents in lines)), ordered_at,
                         None if status in ("pending", "cancelled") else shipped_at)
        for product, quantity, cents in lines:
            self.add("order_items", order, self.product_ids[product], quantity, money(cents))
            if status in ("delivered", "returned") and self.chance(0.35):
                self.add_review(customer, product, self.daytime(shipped_at, self.random.randint(7, 45)))

    def order_status(self, shipped_at: datetime) -> str:
        if self.chance(0.05):
            return "cancelled"
        if shipped_at >= self.now:
            return "pending"
        if shipped_at >= self.now - timedelta(days=6):
            return "shipped"
        return "returned" if self.chance(0.04) else "delivered"

    def order_line(self, product: Product, ordered_at: datetime) -> tuple[Product, int, int]:
        quantity, cents = self.quantity(product), self.price_paid(product, ordered_at)
        months_ago = (self.now.year - ordered_at.year) * 12 + self.now.month - ordered_at.month
        if months_ago == 2 and product.category == SALE_CATEGORY:
            return product, quantity + 6, cents * 80 // 1000 * 10
        return product, quantity, cents

    def quantity(self, product: Product) -> int:
        return self.random.choice([1, 1, 1, 2, 2, 3, 4] if product.cents < 3000 else [1] * 9 + [2])

    def price_paid(self, product: Product, ordered_at: datetime) -> int:
        percent = 100 if (self.now - ordered_at).days < PRICE_RISE_DAYS_AGO else 94
        discount = 15 if self.chance(0.1) else 0
        return product.cents * (percent - discount) // 1000 * 10

    def add_review(self, customer: int, product: Product, written_at: datetime) -> None:
        if written_at >= self.now or (customer, product) in self.reviewed:
            return
        self.reviewed.add((customer, product))
        parts = product.parts.split()
        topics = self.random.sample(parts, self.random.randint(1, 2))
        if self.chance(0.45):
            topics.append(self.random.choice(GENERAL_TOPICS))
        liked = {topic: self.chance(0.35 if topic == parts[0] else 0.85) for topic in topics}
        rating = round(1.5 + 3.3 * sum(liked.values()) / len(liked) + self.random.uniform(-0.5, 0.5))
        self.add("reviews", self.product_ids[product], customer, rating,
                 None if self.chance(0.05) else self.review_text(liked, rating), written_at)

    def review_text(self, liked: dict[str, bool], rating: int) -> str:
        choices = [OPINIONS[topic].praise if good else OPINIONS[topic].complaints for topic, good in liked.items()]
        if self.chance(0.5):
            choices.insert(0, OPENINGS)
        if self.chance(0.6):
            choices.append(VERDICTS[rating])
        text = " ".join(self.random.choice(sentences) for sentences in choices)
        return text.format(time=self.random.choice(TIMES), relative=self.random.choice(RELATIVES))


def literal(cell: Cell) -> str:
    if cell is None:
        return "NULL"
    if isinstance(cell, (int, Decimal)):
        return str(cell)
    return "'" + str(cell).replace("'", "''") + "'"


def statements(engine: str, today: date) -> Iterator[str]:
    encoding, timestamp = DIALECTS[engine]
    yield encoding
    yield "BEGIN;"
    shop = Shop(today)
    for table, columns in TABLES.items():
        yield f"CREATE TABLE {table} ({columns.format(timestamp=timestamp)}\n);"
        rows = ["(" + ", ".join(map(literal, row)) + ")" for row in shop.rows[table]]
        for start in range(0, len(rows), ROWS_PER_INSERT):
            yield f"INSERT INTO {table} VALUES\n" + ",\n".join(rows[start:start + ROWS_PER_INSERT]) + ";"
    yield "COMMIT;"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=DIALECTS)
    parser.add_argument("--today", type=date.fromisoformat, default=date.today(), metavar="YYYY-MM-DD",
                        help="make the shop as it would be on this day")
    arguments = parser.parse_args()
    sys.stdout.buffer.writelines(f"{statement}\n".encode()
                                 for statement in statements(arguments.engine, arguments.today))


if __name__ == "__main__":
    main()

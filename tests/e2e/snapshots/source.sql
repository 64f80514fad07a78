CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL, manager_id INTEGER,
    FOREIGN KEY (manager_id) REFERENCES staff (id));
INSERT INTO staff VALUES (1, 'Kim', NULL), (2, 'Lee', 1);

CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL, country VARCHAR(2), is_test BOOLEAN NOT NULL,
    agent_id INTEGER, FOREIGN KEY (agent_id) REFERENCES staff (id));
INSERT INTO customers VALUES (1, 'Ada', 'DE', FALSE, 1), (2, 'Bo', 'FR', FALSE, NULL), (3, 'Cy', NULL, FALSE, 1),
    (4, 'Di', 'FR', FALSE, 2), (5, 'Test', 'DE', TRUE, 1);

CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL, seller_id INTEGER, packer_id INTEGER,
    status VARCHAR(20) NOT NULL, freight DECIMAL(8, 2) NOT NULL, ordered_at {timestamp} NOT NULL, shipped_at {timestamp},
    FOREIGN KEY (customer_id) REFERENCES customers (id), FOREIGN KEY (seller_id) REFERENCES staff (id),
    FOREIGN KEY (packer_id) REFERENCES staff (id));
INSERT INTO orders VALUES (1, 1, 1, 2, 'sent', 2, '2024-03-05 10:00:00', '2024-03-06 10:00:00'),
    (2, 1, 1, 2, 'sent', 4, '2025-01-10 10:00:00', '2025-01-12 10:00:00'),
    (3, 2, 1, 2, 'sent', 5, '2025-01-20 23:00:00', NULL), (4, 2, 2, 1, 'returned', 9, '2025-03-31 23:30:00', NULL),
    (5, 3, 2, NULL, 'sent', 1, '2025-04-02 08:00:00', NULL), (6, 5, 1, 1, 'sent', 99, '2025-04-03 08:00:00', NULL);

CREATE TABLE items (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL, kind VARCHAR(20) NOT NULL,
    quantity INTEGER NOT NULL, price DECIMAL(8, 2) NOT NULL, FOREIGN KEY (order_id) REFERENCES orders (id));
INSERT INTO items VALUES (1, 1, 'pan', 1, 20), (2, 1, 'pot', 1, 10), (3, 2, 'pan', 1, 20), (4, 2, 'pan', 2, 10),
    (5, 3, 'pan', 1, 20), (6, 4, 'pot', 3, 15), (7, 5, 'pan', 1, 5), (8, 6, 'pot', 9, 99);

CREATE TABLE refunds (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL, amount_cents INTEGER NOT NULL,
    made_at INTEGER NOT NULL, reason INTEGER, tags VARCHAR(40), FOREIGN KEY (order_id) REFERENCES orders (id));
INSERT INTO refunds VALUES (1, 4, 1000, 1743465000, 2, 'late,cash'), (2, 4, 250, 1743552000, 1, 'later,card');

CREATE TABLE visits (id INTEGER PRIMARY KEY, score INTEGER, weight VARCHAR(9), seen VARCHAR(10), valid_to DATE,
    urgent VARCHAR(1), topics VARCHAR(40), began_at BIGINT, ended_at BIGINT);
INSERT INTO visits VALUES (1, 4, '10', '2025-01-05', '2025-06-01', 'Y', '["tax"]', 1741496400, 1741510800),
    (2, -1, 'n/a', '', '9999-12-31', 'N', '["taxi", "law"]', NULL, NULL),
    (3, 2, '9.5', '2025-02-01', '2024-06-01', NULL, '["law", "tax"]', NULL, NULL);

-- A store that Rowsay 0.1.0 wrote while it served the sample shop, as a script that SQLite and PostgreSQL take.
-- test_upgrade.py has its users' password, session and key. Never change it: such stores exist.

CREATE TABLE migrations (number BIGINT PRIMARY KEY, name TEXT NOT NULL, applied_at BIGINT NOT NULL);
INSERT INTO migrations VALUES (1, '001_runs.sql', 1798775074156);
INSERT INTO migrations VALUES (2, '002_conversations.sql', 1798775074156);
INSERT INTO migrations VALUES (3, '003_facts_and_feedback.sql', 1798775074157);
INSERT INTO migrations VALUES (4, '004_jobs.sql', 1798775074158);
INSERT INTO migrations VALUES (5, '005_accounts.sql', 1798775074158);
INSERT INTO migrations VALUES (6, '006_usage_and_links.sql', 1798775074159);
INSERT INTO migrations VALUES (7, '007_job_indexes.sql', 1798775074159);
INSERT INTO migrations VALUES (8, '008_no_cache_keys.sql', 1798775074197);
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL,
    owner TEXT,
    kind TEXT NOT NULL,
    source TEXT,
    question TEXT,
    sql TEXT,
    status TEXT NOT NULL,
    grade TEXT,
    error TEXT,
    cached BIGINT NOT NULL,
    row_count BIGINT NOT NULL,
    model_calls BIGINT NOT NULL,
    tokens_in BIGINT NOT NULL,
    tokens_out BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    ms DOUBLE PRECISION NOT NULL);
INSERT INTO runs VALUES ('68b3d650a47e49cdd2b66a20', 1798775063184, 'ana', 'chat', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'answered', 'silver', NULL, 0, 1, 0, 0, 0, 0.0, 139.645);
INSERT INTO runs VALUES ('68b3d650ca7c7c5e6469bcec', 1798775063336, 'ana', 'chat', 'shop', 'Only in Germany', 'SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE country = ''Germany''', 'answered', 'silver', NULL, 0, 1, 0, 0, 0, 0.0, 199.785);
INSERT INTO runs VALUES ('68b3d6510493c5c1dc036d46', 1798775063568, 'ana', 'chat', 'shop', 'Remember that my café is in Köln', NULL, 'reply', NULL, NULL, 0, 0, 0, 0, 0, 0.0, 0.0);
INSERT INTO runs VALUES ('68b3d6510b3826596a872185', 1798775063596, 'ben', 'chat', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'answered', 'silver', NULL, 0, 1, 0, 0, 0, 0.0, 31.983);
INSERT INTO runs VALUES ('68b3d65116b24621fe3a83dc', 1798775063640, 'ana', 'ask', 'shop', 'How many orders last month?', 'SELECT COUNT(*) AS number_of_orders
FROM orders
WHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''', 'answered', 'silver', NULL, 0, 1, 0, 0, 0, 0.0, 3.921);
INSERT INTO runs VALUES ('68b3d65138b82615aecefa44', 1798775063776, 'ana', 'share', 'shop', 'All customers', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'reply', NULL, NULL, 0, 0, 0, 0, 0, 0.0, 0.0);
INSERT INTO runs VALUES ('68b3d651408cfee375ef4a12', 1798775063808, 'ana', 'askPinned', 'shop', 'Only in Germany', 'SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE country = ''Germany''', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 5.644);
INSERT INTO runs VALUES ('68b3d654d6df7e9dab7b2da8', 1798775067480, 'ana', 'askPinned', 'shop', 'Only in Germany', 'SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE country = ''Germany''', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 18.172);
INSERT INTO runs VALUES ('68b3d654dcc7cc18df49ba0e', 1798775067504, 'ana', 'askPinned', 'shop', 'How many orders last month?', 'SELECT COUNT(*) AS number_of_orders
FROM orders
WHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 7.129);
INSERT INTO runs VALUES ('68b3d654ecfc25af82dbe46b', 1798775067568, 'ben', 'askPinned', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 25.939);
INSERT INTO runs VALUES ('68b3d654e3d06b9253c504ae', 1798775067532, 'ana', 'link', 'shop', 'All customers', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 0.632);
INSERT INTO runs VALUES ('68b3d654f455d5a3d1c7e3c8', 1798775067600, 'ben', 'link', 'shop', 'All customers', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 'answered', NULL, NULL, 0, 1, 0, 0, 0, 0.0, 6.921);
CREATE INDEX runs_by_owner ON runs (owner, id) WHERE owner IS NOT NULL;
CREATE TABLE run_details (
    id TEXT PRIMARY KEY,
    bytes BIGINT NOT NULL,
    details TEXT NOT NULL
);
INSERT INTO run_details VALUES ('68b3d650a47e49cdd2b66a20', 1399, '{"request":{"source":null,"level":null,"hint":null,"strategy":null,"stop_after":null,"sql":null,"summary":false,"facts":[],"earlier":[]},"plan":{"source":"shop","intent":{"type":"data","confidence":0.8,"details":"a question about the data"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"customers":["id","name","email","city","country","status","signed_up_on"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"order_items":["id","order_id","product_id","quantity","unit_price"],"products":["id","name","category","material","price","stock","description"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"intent","ms":0.240,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":0.465,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":9.416,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":24.284,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.076,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d650ca7c7c5e6469bcec', 1578, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":null,"summary":false,"facts":[],"earlier":[{"question":"How many customers are there?","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers"}]},"plan":{"source":"shop","intent":{"type":"follow_up","confidence":0.8,"details":"changes the question before it"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers, where country is “Germany”.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"customers":["id","name","email","city","country","status","signed_up_on"],"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"products":["id","name","category","material","price","stock","description"],"order_items":["id","order_id","product_id","quantity","unit_price"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"intent","ms":0.224,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":28.653,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":0.997,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":34.734,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.075,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d6510b3826596a872185', 1390, '{"request":{"source":null,"level":null,"hint":null,"strategy":null,"stop_after":null,"sql":null,"summary":false,"facts":[],"earlier":[]},"plan":{"source":"shop","intent":{"type":"data","confidence":0.8,"details":"a question about the data"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"customers":["id","name","city","country","status","signed_up_on"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"order_items":["id","order_id","product_id","quantity","unit_price"],"products":["id","name","category","material","price","stock","description"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"intent","ms":0.058,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":0.366,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":0.489,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":7.739,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.022,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d65116b24621fe3a83dc', 1513, '{"request":{"source":null,"level":null,"hint":null,"strategy":null,"stop_after":null,"sql":null,"summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0.8,"details":"a question about the data"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of orders, where ordered at is from 2026-12-01 to 2026-12-31.","assumptions":["Time goes by orders.ordered_at."],"notes":[],"suggestions":[],"choices":[],"schema":{"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"order_items":["id","order_id","product_id","quantity","unit_price"],"customers":["id","name","email","city","country","status","signed_up_on"],"products":["id","name","category","material","price","stock","description"],"reviews":["id","product_id","customer_id","rating","body","written_at"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_orders\nFROM orders\nWHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"intent","ms":0.038,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":0.138,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":0.151,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":3.249,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.068,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d651408cfee375ef4a12', 885, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers, where country is “Germany”.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":5.430,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.049,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d654d6df7e9dab7b2da8', 885, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers, where country is “Germany”.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":0.758,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.048,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d654dcc7cc18df49ba0e', 1067, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_orders\nFROM orders\nWHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from orders, where ordered at is at least “2026-12-01” and ordered at is below “2027-01-01”.","assumptions":[],"notes":["The dates in this query are fixed: they do not move with today''s."],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_orders\nFROM orders\nWHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":6.911,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.048,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d654ecfc25af82dbe46b', 800, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":18.551,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.030,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d654e3d06b9253c504ae', 799, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":0.453,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.023,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
INSERT INTO run_details VALUES ('68b3d654f455d5a3d1c7e3c8', 799, '{"request":{"source":"shop","level":null,"hint":null,"strategy":null,"stop_after":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","summary":false},"plan":{"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}]},"text":"","trace":[{"stage":"evaluate","ms":6.719,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.025,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
CREATE INDEX run_details_sizes ON run_details (id, bytes);
CREATE TABLE run_totals (
    hour BIGINT NOT NULL,
    kind TEXT NOT NULL,
    band BIGINT NOT NULL,
    runs BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    cached BIGINT NOT NULL,
    late BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, kind, band)
);
INSERT INTO run_totals VALUES (499659, 'chat', 58, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'chat', 62, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'chat', 0, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'chat', 40, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'ask', 16, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'share', 0, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'askPinned', 20, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'askPinned', 34, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'askPinned', 23, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'askPinned', 38, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'link', 0, 1, 0, 0, 0, 0, 0.0);
INSERT INTO run_totals VALUES (499659, 'link', 23, 1, 0, 0, 0, 0, 0.0);
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    folded_title TEXT NOT NULL,
    source TEXT,
    history TEXT,
    clarify TEXT,
    turn_count BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
INSERT INTO conversations VALUES ('b0d178b73080c9fdddc25dc6', 'ana', 'How many customers are there?', 'how many customers are there?', 'shop', '[{"question":"How many customers are there?","in_full":"How many customers are there?","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers"},{"question":"Only in Germany","in_full":"Only in Germany","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''"}]', NULL, 3, 1798775063325, 1798775063571);
INSERT INTO conversations VALUES ('01cbf8ea48c21f440357552d', 'ben', 'How many customers are there?', 'how many customers are there?', 'shop', '[{"question":"How many customers are there?","in_full":"How many customers are there?","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers"}]', NULL, 1, 1798775063631, 1798775063631);
CREATE INDEX conversations_by_use ON conversations (owner, updated_at, id);
CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number BIGINT NOT NULL,
    asked_at BIGINT NOT NULL,
    said TEXT NOT NULL,
    folded_said TEXT NOT NULL,
    question TEXT NOT NULL,
    stands_alone BIGINT NOT NULL,
    source TEXT,
    sql TEXT,
    extraction TEXT,
    answer_bytes BIGINT NOT NULL,
    UNIQUE (conversation_id, number)
);
INSERT INTO turns VALUES ('68b3d650a47e49cdd2b66a20', 'b0d178b73080c9fdddc25dc6', 1, 1798775063325, 'How many customers are there?', 'how many customers are there?', 'How many customers are there?', 1, 'shop', 'SELECT COUNT(*) AS number_of_customers
FROM customers', NULL, 1628);
INSERT INTO turns VALUES ('68b3d650ca7c7c5e6469bcec', 'b0d178b73080c9fdddc25dc6', 2, 1798775063536, 'Only in Germany', 'only in germany', 'Only in Germany', 0, 'shop', 'SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE country = ''Germany''', NULL, 1710);
INSERT INTO turns VALUES ('68b3d6510493c5c1dc036d46', 'b0d178b73080c9fdddc25dc6', 3, 1798775063571, 'Remember that my café is in Köln', 'remember that my cafe is in koln', 'Remember that my café is in Köln', 0, 'shop', NULL, NULL, 618);
INSERT INTO turns VALUES ('68b3d6510b3826596a872185', '01cbf8ea48c21f440357552d', 1, 1798775063631, 'How many customers are there?', 'how many customers are there?', 'How many customers are there?', 1, 'shop', 'SELECT COUNT(*) AS number_of_customers
FROM customers', NULL, 1617);
CREATE TABLE turn_answers (
    id TEXT PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    answer TEXT NOT NULL
);
INSERT INTO turn_answers VALUES ('68b3d650a47e49cdd2b66a20', '{"id":"68b3d650a47e49cdd2b66a20","question":"How many customers are there?","status":"answered","text":"There are 300 customers.","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","columns":[{"name":"number_of_customers","type":"integer"}],"rows":[[300]],"truncated":false,"plan":[],"evidence":[],"source":"shop","intent":{"type":"data","confidence":0.8,"details":"a question about the data"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"customers":["id","name","email","city","country","status","signed_up_on"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"order_items":["id","order_id","product_id","quantity","unit_price"],"products":["id","name","category","material","price","stock","description"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}],"cached":false,"trace":[{"stage":"intent","ms":0.240,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":0.465,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":9.416,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":24.284,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.076,"model_calls":0,"tokens_in":0,"tokens_out":0}],"conversation_id":"b0d178b73080c9fdddc25dc6","read_as":null}');
INSERT INTO turn_answers VALUES ('68b3d650ca7c7c5e6469bcec', '{"id":"68b3d650ca7c7c5e6469bcec","question":"Only in Germany","status":"answered","text":"Number of customers: 46.","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","columns":[{"name":"number_of_customers","type":"integer"}],"rows":[[46]],"truncated":false,"plan":[],"evidence":[],"source":"shop","intent":{"type":"follow_up","confidence":0.8,"details":"changes the question before it"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers, where country is “Germany”.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"customers":["id","name","email","city","country","status","signed_up_on"],"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"products":["id","name","category","material","price","stock","description"],"order_items":["id","order_id","product_id","quantity","unit_price"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}],"cached":false,"trace":[{"stage":"intent","ms":0.224,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":28.653,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":0.997,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":34.734,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.075,"model_calls":0,"tokens_in":0,"tokens_out":0}],"conversation_id":"b0d178b73080c9fdddc25dc6","read_as":null}');
INSERT INTO turn_answers VALUES ('68b3d6510493c5c1dc036d46', '{"status":"reply","text":"I will remember: my café is in Köln. It takes a model to apply that, and none is set yet.","sql":null,"columns":[],"rows":[],"truncated":false,"plan":[],"evidence":[],"source":"shop","intent":{"type":"memory","confidence":0.95,"details":"about what to remember"},"strategy":null,"level":null,"origin":null,"grade":null,"explanation":null,"assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[],"id":"68b3d6510493c5c1dc036d46","cached":false,"trace":[],"conversation_id":"b0d178b73080c9fdddc25dc6","question":"Remember that my café is in Köln","read_as":null}');
INSERT INTO turn_answers VALUES ('68b3d6510b3826596a872185', '{"id":"68b3d6510b3826596a872185","question":"How many customers are there?","status":"answered","text":"There are 40 customers.","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","columns":[{"name":"number_of_customers","type":"integer"}],"rows":[[40]],"truncated":false,"plan":[],"evidence":[],"source":"shop","intent":{"type":"data","confidence":0.8,"details":"a question about the data"},"strategy":"sql_only","level":"basic","origin":"planner","grade":"silver","explanation":"The number of customers.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{"orders":["id","customer_id","status","payment_method","total","ordered_at","shipped_at"],"customers":["id","name","city","country","status","signed_up_on"],"reviews":["id","product_id","customer_id","rating","body","written_at"],"order_items":["id","order_id","product_id","quantity","unit_price"],"products":["id","name","category","material","price","stock","description"]},"candidates":[{"model":null,"origin":"planner","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers","votes":1,"fate":"chosen","error":null,"repairs":[],"tests":[]}],"cached":false,"trace":[{"stage":"intent","ms":0.058,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"schema","ms":0.366,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"generate","ms":0.489,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"evaluate","ms":7.739,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.022,"model_calls":0,"tokens_in":0,"tokens_out":0}],"conversation_id":"01cbf8ea48c21f440357552d","read_as":null}');
CREATE TABLE facts (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (owner, subject)
);
INSERT INTO facts VALUES ('b4f9dab5d182660bbfa199bb', 'ana', 'my cafe in', 'my café is in Köln', 'told', 1798775063564);
CREATE TABLE feedback (
    id TEXT PRIMARY KEY,
    answer_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    source TEXT,
    question TEXT NOT NULL,
    sql TEXT,
    stands_alone BIGINT NOT NULL,
    verdict TEXT NOT NULL,
    corrected_sql TEXT,
    comment TEXT,
    state TEXT NOT NULL,
    example_question TEXT,
    example_key TEXT,
    example_sql TEXT,
    reviewer TEXT,
    created_at BIGINT NOT NULL,
    reviewed_at BIGINT
);
INSERT INTO feedback VALUES ('d250feca0f010e7c80a703b1', '68b3d650a47e49cdd2b66a20', 'ana', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 1, 'wrong', 'SELECT COUNT(*) FROM customers WHERE status = ''active''', 'Only active ones', 'approved', 'How big is our flock?', 'how big is our flock', 'SELECT COUNT(*) FROM customers WHERE status = ''active''', 'ana', 1798775063840, 1798775063844);
INSERT INTO feedback VALUES ('aa4691102a40acee48ebaf79', '68b3d6510b3826596a872185', 'ben', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 1, 'right', NULL, NULL, 'open', NULL, NULL, NULL, NULL, 1798775063848, NULL);
CREATE UNIQUE INDEX feedback_open_once ON feedback (answer_id) WHERE state = 'open';
CREATE INDEX feedback_by_answer ON feedback (answer_id, created_at);
CREATE INDEX feedback_by_state ON feedback (state, created_at, id);
CREATE INDEX feedback_examples ON feedback (source, reviewed_at) WHERE state = 'approved';
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    workflow TEXT NOT NULL,
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    schedule TEXT,
    traceparent TEXT,
    state TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    lease BIGINT NOT NULL,
    due_at BIGINT,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    error TEXT,
    input TEXT NOT NULL,
    result TEXT
);
INSERT INTO jobs VALUES ('d8d8a5d9cf7a8bbabe3e1490', 'askPinned', 'ana', NULL, NULL, NULL, 'succeeded', 1, 1, NULL, 1798775063798, 1798775063821, NULL, '{"pin":"c3bdea4e8983954313e96c21"}', '{"id":"68b3d651408cfee375ef4a12","question":"Only in Germany","status":"answered","text":"Number of customers: 46.","sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","columns":[{"name":"number_of_customers","type":"integer"}],"rows":[[46]],"truncated":false,"plan":[],"evidence":[],"source":"shop","intent":{"type":"data","confidence":0,"details":null},"strategy":"sql_only","level":"basic","origin":"user","grade":null,"explanation":"Gives the number of rows from customers, where country is “Germany”.","assumptions":[],"notes":[],"suggestions":[],"choices":[],"schema":{},"candidates":[{"model":null,"origin":"user","prompt":null,"sql":"SELECT COUNT(*) AS number_of_customers\nFROM customers\nWHERE country = ''Germany''","votes":0,"fate":"chosen","error":null,"repairs":[],"tests":[]}],"cached":false,"trace":[{"stage":"evaluate","ms":5.430,"model_calls":0,"tokens_in":0,"tokens_out":0},{"stage":"answer","ms":0.049,"model_calls":0,"tokens_in":0,"tokens_out":0}]}');
CREATE INDEX jobs_by_due ON jobs (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_by_end ON jobs (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX jobs_by_owner ON jobs (owner, created_at, id);
CREATE INDEX jobs_by_state ON jobs (state, created_at, id);
CREATE UNIQUE INDEX jobs_by_key ON jobs (owner, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE TABLE job_steps (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (job, name)
);
CREATE TABLE pins (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    source TEXT NOT NULL,
    question TEXT NOT NULL,
    sql TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
INSERT INTO pins VALUES ('c3bdea4e8983954313e96c21', 'ana', 'shop', 'Only in Germany', 'SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE country = ''Germany''', 1798775063660);
INSERT INTO pins VALUES ('961ea1dc6433dfb897209468', 'ana', 'shop', 'How many orders last month?', 'SELECT COUNT(*) AS number_of_orders
FROM orders
WHERE ordered_at >= ''2026-12-01'' AND ordered_at < ''2027-01-01''', 1798775063750);
INSERT INTO pins VALUES ('3ce26f38c40218a5d52b5855', 'ben', 'shop', 'How many customers are there?', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 1798775063756);
CREATE INDEX pins_by_owner ON pins (owner);
CREATE TABLE schedules (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    cron TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    workflow TEXT NOT NULL,
    input TEXT NOT NULL,
    pin TEXT REFERENCES pins ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    next_at BIGINT NOT NULL,
    last_job TEXT
);
INSERT INTO schedules VALUES ('d5ef0b95eda6a378dbdbb816', 'ana', '30 7 * * mon-fri', 'Europe/Madrid', 'askPinned', '{"pin":"c3bdea4e8983954313e96c21"}', 'c3bdea4e8983954313e96c21', 1798775063783, 1798785000000, NULL);
CREATE INDEX schedules_by_due ON schedules (next_at);
CREATE INDEX schedules_by_owner ON schedules (owner);
CREATE TABLE source_news (
    source TEXT PRIMARY KEY,
    changes BIGINT NOT NULL,
    reindexed_at BIGINT NOT NULL
);
CREATE TABLE users (
    name TEXT PRIMARY KEY,
    group_names TEXT NOT NULL,
    password_hash TEXT,
    created_at BIGINT NOT NULL,
    removed_at BIGINT
);
INSERT INTO users VALUES ('ana', 'admins', '$argon2id$v=19$m=65536,t=2,p=1$6IrS5Kk4vGVLsPXQXN3rrA$10RrM0qNZNuGwvCl7cImgwyRYd1DfpzZshD5hxQLv3k', 1798775044521, NULL);
INSERT INTO users VALUES ('ben', 'north', '$argon2id$v=19$m=65536,t=2,p=1$466ZHpLyAp1Bma0Kn7Fjjg$fxlMo7bxjmzEiRw65SuSbibSJhdUdtbq4GsU35LdocM', 1798775045300, NULL);
CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    owner TEXT NOT NULL REFERENCES users,
    created_at BIGINT NOT NULL
);
INSERT INTO sessions VALUES ('41cd11e6aa5ea2d4c5e1f0eeba4cb40991820ea8dfe59b4f6e0a20650715c002', 'ana', 1798775062679);
INSERT INTO sessions VALUES ('07a89ddc3ce86287269e3795494b1d5b65a08b3ca2044c852003d906ed0a7350', 'ben', 1798775063169);
CREATE INDEX sessions_by_owner ON sessions (owner);
CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    used_at BIGINT
);
INSERT INTO api_keys VALUES ('87ef91653e18e27f96387ba1', 'e98d3e54c79ab3878a9d9e97e8386aafdb927a151295739d9b7c7217c3c1edf0', 'ben', 'Weekly report', 1798775063173, 1798775063589);
CREATE INDEX api_keys_by_owner ON api_keys (owner);
CREATE TABLE password_attempts (
    id TEXT PRIMARY KEY,
    name_hash TEXT NOT NULL,
    address TEXT,
    at BIGINT NOT NULL
);
INSERT INTO password_attempts VALUES ('a52fa30089906fe8a45934ad', '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', '127.0.0.1', 1798775063858);
CREATE INDEX password_attempts_by_name ON password_attempts (name_hash, at);
CREATE INDEX password_attempts_by_address ON password_attempts (address, at);
CREATE TABLE user_totals (
    hour BIGINT NOT NULL,
    owner TEXT NOT NULL,
    runs BIGINT NOT NULL,
    refused BIGINT NOT NULL,
    limited BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, owner)
);
INSERT INTO user_totals VALUES (499659, 'ana', 9, 0, 0, 0, 0.0);
INSERT INTO user_totals VALUES (499659, 'ben', 3, 0, 0, 0, 0.0);
CREATE TABLE ledger (
    day BIGINT NOT NULL,
    owner TEXT NOT NULL,
    spent BIGINT NOT NULL,
    held BIGINT NOT NULL,
    held_until BIGINT NOT NULL,
    PRIMARY KEY (day, owner)
);
CREATE TABLE links (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    source TEXT NOT NULL,
    question TEXT NOT NULL,
    sql TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
INSERT INTO links VALUES ('170ae3d42099e80c09249488', 'ana', 'shop', 'All customers', 'SELECT COUNT(*) AS number_of_customers
FROM customers', 1798775063771);
CREATE INDEX links_by_owner ON links (owner, created_at);
CREATE INDEX jobs_by_time ON jobs (created_at, id);
CREATE INDEX jobs_by_owner_and_state ON jobs (owner, state, created_at, id);
CREATE INDEX jobs_untried ON jobs (workflow, owner, state, attempts) WHERE state = 'queued' AND attempts = 0;

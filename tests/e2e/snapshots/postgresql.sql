-- Measures of three tables, one with a filter of its own
WITH stacked AS (
    SELECT customers.country, SUM(items.quantity * items.price) AS revenue, CAST(NULL AS integer) AS number_of_orders, CAST(NULL AS integer) AS total_amount
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY customers.country
    UNION ALL
    SELECT customers.country, NULL AS revenue, COUNT(*) AS number_of_orders, NULL AS total_amount
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.status = 'returned' AND customers.is_test IS NOT TRUE
    GROUP BY customers.country
    UNION ALL
    SELECT customers.country, NULL AS revenue, NULL AS number_of_orders, 1.0 * SUM(refunds.amount_cents) / 100 AS total_amount
    FROM refunds
    LEFT JOIN orders ON orders.id = refunds.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY customers.country
)
SELECT country, COALESCE(MAX(stacked.revenue), 0) AS revenue, COALESCE(MAX(number_of_orders), 0) AS number_of_orders_returned, COALESCE(MAX(stacked.total_amount), 0) AS total_amount
FROM stacked
GROUP BY country
ORDER BY revenue DESC NULLS LAST, country;

-- A term over two tables inflates neither
WITH stacked AS (
    SELECT SUM(orders.freight) AS freight_share, NULL AS freight_share_2
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    UNION ALL
    SELECT NULL AS freight_share, SUM(items.quantity * items.price) AS freight_share_2
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
)
SELECT 1.0 * COALESCE(MAX(stacked.freight_share), 0) / NULLIF(COALESCE(MAX(freight_share_2), 0), 0) AS freight_share
FROM stacked;

-- A term with a test of an aggregate inside it
SELECT customers.country, CASE WHEN (SUM(items.quantity * items.price) > 10) THEN SUM(items.quantity * items.price) ELSE 0 END AS big_revenue
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS NOT TRUE
GROUP BY customers.country
ORDER BY big_revenue DESC NULLS LAST, customers.country;

-- A term that tests groups
SELECT customers.name AS customer
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS NOT TRUE
GROUP BY customers.id, customers.name
HAVING COUNT(orders.id) > 1
ORDER BY customers.id;

-- A negation keeps missing values
SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE (country <> 'DE' OR country IS NULL) AND is_test IS NOT TRUE;

-- An order counts once for each kind of item
WITH single_rows AS (
    SELECT items.kind, MAX(orders.freight) AS total_freight
    FROM orders
    LEFT JOIN items ON items.order_id = orders.id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY orders.id, items.kind
)
SELECT kind, SUM(single_rows.total_freight) AS total_freight
FROM single_rows
GROUP BY kind
ORDER BY total_freight DESC NULLS LAST, kind;

-- A share within a group
WITH totals AS (
    SELECT customers.country, items.kind, COALESCE(SUM(items.quantity * items.price), 0) AS revenue, COALESCE(SUM(items.quantity * items.price), 0) AS revenue_2
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.country = 'FR' AND customers.is_test IS NOT TRUE
    GROUP BY customers.country, items.kind
)
SELECT country, kind, 1.0 * revenue / NULLIF(SUM(revenue_2) OVER (PARTITION BY country), 0) * 100 AS percent_of_revenue
FROM totals
ORDER BY percent_of_revenue DESC NULLS LAST, country, kind;

-- A period against a year before
SELECT COALESCE(SUM(CASE WHEN orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2026-01-01' THEN items.quantity * items.price END), 0) AS revenue_2025, COALESCE(SUM(CASE WHEN orders.ordered_at >= '2024-01-01' AND orders.ordered_at < '2025-01-01' THEN items.quantity * items.price END), 0) AS revenue_2024, 1.0 * (COALESCE(SUM(CASE WHEN orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2026-01-01' THEN items.quantity * items.price END), 0) - COALESCE(SUM(CASE WHEN orders.ordered_at >= '2024-01-01' AND orders.ordered_at < '2025-01-01' THEN items.quantity * items.price END), 0)) / NULLIF(ABS(COALESCE(SUM(CASE WHEN orders.ordered_at >= '2024-01-01' AND orders.ordered_at < '2025-01-01' THEN items.quantity * items.price END), 0)), 0) * 100 AS change_percent
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE (orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2026-01-01' OR orders.ordered_at >= '2024-01-01' AND orders.ordered_at < '2025-01-01') AND customers.is_test IS NOT TRUE;

-- Each month against the one before
WITH stacked AS (
    SELECT to_char(date_trunc('month', orders.ordered_at), 'YYYY-MM') AS month, SUM(items.quantity * items.price) AS revenue, NULL AS earlier_revenue, 1 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2026-01-01' AND customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at)
    UNION ALL
    SELECT to_char(date_trunc('month', orders.ordered_at + 1 * INTERVAL '1 month'), 'YYYY-MM') AS month, NULL AS revenue, SUM(items.quantity * items.price) AS earlier_revenue, 0 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2024-12-01' AND orders.ordered_at < '2025-12-01' AND customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at + 1 * INTERVAL '1 month')
)
SELECT month, COALESCE(MAX(stacked.revenue), 0) AS revenue, COALESCE(MAX(stacked.revenue), 0) - COALESCE(MAX(earlier_revenue), 0) AS change
FROM stacked
GROUP BY month
HAVING MAX(listed) = 1
ORDER BY month;

-- A running total and a moving average
WITH stacked AS (
    SELECT to_char(date_trunc('month', orders.ordered_at), 'YYYY-MM') AS month, CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer) AS period_number, SUM(items.quantity * items.price) AS revenue, NULL AS revenue_2, 1 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2026-01-01' AND customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at), CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer)
    UNION ALL
    SELECT to_char(date_trunc('month', orders.ordered_at), 'YYYY-MM') AS month, CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer) AS period_number, NULL AS revenue, SUM(items.quantity * items.price) AS revenue_2, 0 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2024-12-01' AND orders.ordered_at < '2026-01-01' AND customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at), CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer)
), totals AS (
    SELECT month, COALESCE(MAX(stacked.revenue), 0) AS revenue, COALESCE(MAX(stacked.revenue_2), 0) AS revenue_2, period_number, MAX(stacked.listed) AS listed
    FROM stacked
    GROUP BY month, period_number
), windowed AS (
    SELECT month, SUM(revenue) OVER (ORDER BY month) AS running_revenue, CASE WHEN period_number IS NOT NULL THEN 1.0 * SUM(revenue_2) OVER (ORDER BY period_number RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) / NULLIF(LEAST(2, period_number - MIN(period_number) OVER () + 1), 0) END AS moving_average, listed = 1 AS kept
    FROM totals
)
SELECT month, running_revenue, moving_average
FROM windowed
WHERE kept
ORDER BY month;

-- The best of each group
WITH totals AS (
    SELECT items.kind, customers.id AS customer_id, customers.name AS customer, SUM(items.quantity * items.price) AS revenue
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY items.kind, customers.id, customers.name
), ranked AS (
    SELECT kind, customer_id, customer, revenue, RANK() OVER (PARTITION BY kind ORDER BY revenue DESC NULLS LAST) AS place
    FROM totals
)
SELECT kind, customer, revenue
FROM ranked
WHERE place <= 1
ORDER BY kind, revenue DESC NULLS LAST, customer_id DESC NULLS LAST;

-- The top customers as a filter
WITH chosen AS (
    SELECT customers.id AS customer_id
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY customers.id, customers.name
    ORDER BY SUM(items.quantity * items.price) DESC NULLS LAST, customer_id DESC NULLS LAST
    LIMIT 2
)
SELECT COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE orders.customer_id IN (
    SELECT customer_id
    FROM chosen
) AND customers.is_test IS NOT TRUE;

-- A median of durations
SELECT percentile_cont(0.50) WITHIN GROUP (ORDER BY (1.0 * EXTRACT(EPOCH FROM CAST(orders.shipped_at AS timestamp) - CAST(orders.ordered_at AS timestamp)) / 3600)) AS median_hours
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS NOT TRUE;

-- Bands of a rollup
WITH per_customers AS (
    SELECT orders.customer_id AS id, SUM(items.quantity * items.price) AS revenue
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY orders.customer_id
)
SELECT CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 'under 5' WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN '5 to 65' WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 'over 65' END AS revenue_band, COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN per_customers ON per_customers.id = customers.id
WHERE customers.is_test IS NOT TRUE
GROUP BY CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 0 WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN 1 WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 2 END, CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 'under 5' WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN '5 to 65' WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 'over 65' END
ORDER BY CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 0 WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN 1 WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 2 END;

-- Customers by the year of their first order
WITH per_customers AS (
    SELECT orders.customer_id AS id, MIN(orders.ordered_at) AS first_date
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY orders.customer_id
)
SELECT to_char(date_trunc('year', per_customers.first_date), 'YYYY') AS year, COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN per_customers ON per_customers.id = customers.id
WHERE customers.is_test IS NOT TRUE
GROUP BY date_trunc('year', per_customers.first_date)
ORDER BY year;

-- Fiscal quarters, of a year that starts in April
SELECT to_char(date_trunc('quarter', orders.ordered_at + 9 * INTERVAL '1 month'), 'YYYY-"Q"Q') AS fiscal_quarter, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS NOT TRUE
GROUP BY date_trunc('quarter', orders.ordered_at + 9 * INTERVAL '1 month')
ORDER BY fiscal_quarter;

-- The weekday
SELECT CASE CAST(date_part('isodow', orders.ordered_at) AS integer) WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' WHEN 7 THEN 'Sunday' END AS weekday, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2025-01-21' AND customers.is_test IS NOT TRUE
GROUP BY CAST(date_part('isodow', orders.ordered_at) AS integer), CASE CAST(date_part('isodow', orders.ordered_at) AS integer) WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' WHEN 7 THEN 'Sunday' END
ORDER BY CAST(date_part('isodow', orders.ordered_at) AS integer);

-- An aggregate of an aggregate, by one of its dimensions
WITH inner_rows AS (
    SELECT customers.country, customers.id AS customer_id, customers.name AS customer, COUNT(*) AS number_of_orders
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY customers.country, customers.id, customers.name
)
SELECT country, AVG(number_of_orders) AS average_number_of_orders
FROM inner_rows
GROUP BY country
ORDER BY country;

-- Did this but not that
SELECT name AS customer
FROM customers
WHERE EXISTS (
    SELECT 1
    FROM orders
    CROSS JOIN items
    WHERE orders.customer_id = customers.id AND items.order_id = orders.id AND items.kind = 'pot'
) AND NOT EXISTS (
    SELECT 1
    FROM refunds
    LEFT JOIN orders ON orders.id = refunds.order_id
    WHERE customers.id = orders.customer_id AND customers.is_test IS NOT TRUE
) AND is_test IS NOT TRUE;

-- Two keys to one table
SELECT staff.name AS seller, packer.name AS packer, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN staff ON staff.id = orders.seller_id
LEFT JOIN staff AS packer ON packer.id = orders.packer_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS NOT TRUE
GROUP BY staff.id, staff.name, packer.id, packer.name
ORDER BY number_of_orders DESC, staff.id, packer.id;

-- A table joined to itself
SELECT staff.name AS staff, manager.name AS manager
FROM staff
LEFT JOIN staff AS manager ON manager.id = staff.manager_id
ORDER BY staff.id;

-- One table both inside and outside a test
SELECT COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN staff AS agent ON agent.id = customers.agent_id
WHERE EXISTS (
    SELECT 1
    FROM orders
    LEFT JOIN staff ON staff.id = orders.seller_id
    WHERE orders.customer_id = customers.id AND staff.name = agent.name
) AND customers.is_test IS NOT TRUE;

-- Marked rows that are asked for
SELECT 1.0 * COUNT(CASE WHEN is_test THEN 1 END) / NULLIF(COUNT(*), 0) * 100 AS percent_of_customers
FROM customers;

-- Epoch seconds, lists and codes
SELECT to_char(date_trunc('month', to_timestamp(refunds.made_at) AT TIME ZONE 'UTC'), 'YYYY-MM') AS month, refunds.reason, COALESCE(CASE refunds.reason WHEN 1 THEN 'unwanted' WHEN 2 THEN 'broken' END, CAST(refunds.reason AS text)) AS reason_name, COUNT(*) AS number_of_refunds
FROM refunds
LEFT JOIN orders ON orders.id = refunds.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE (',' || refunds.tags || ',') ILIKE '%,late,%' AND customers.is_test IS NOT TRUE
GROUP BY date_trunc('month', to_timestamp(refunds.made_at) AT TIME ZONE 'UTC'), refunds.reason, COALESCE(CASE refunds.reason WHEN 1 THEN 'unwanted' WHEN 2 THEN 'broken' END, CAST(refunds.reason AS text))
ORDER BY month, number_of_refunds DESC, refunds.reason;

-- Values that mean missing, and numbers kept as text
SELECT AVG(NULLIF(score, -1)) AS average_score, MAX(CAST(NULLIF(NULLIF(weight, 'n/a'), '') AS numeric)) AS highest_weight, COUNT(CASE WHEN valid_to >= '2025-01-01' AND valid_to <> '9999-12-31' THEN 1 END) AS number_of_visits_valid_to, COUNT(CASE WHEN seen <> '' AND seen < '2025-02-01' THEN 1 END) AS number_of_visits_seen
FROM visits;

-- A flag that is text, and a list that is JSON
SELECT id, to_char(date_trunc('month', CASE WHEN seen <> '' THEN CAST(NULLIF(seen, '') AS timestamp) END), 'YYYY-MM') AS month
FROM visits
WHERE (urgent <> 'Y' OR urgent IS NULL) AND topics ILIKE '%"tax"%';

-- Groups chosen by a measure or a dimension
WITH totals AS (
    SELECT to_char(date_trunc('month', orders.ordered_at), 'YYYY-MM') AS month, COUNT(*) AS number_of_orders
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at)
), windowed AS (
    SELECT month, number_of_orders, number_of_orders > 1 OR month = '2024-03' AS kept
    FROM totals
)
SELECT month, number_of_orders
FROM windowed
WHERE kept
ORDER BY month;

-- Each day against that of another period
WITH stacked AS (
    SELECT CAST(orders.ordered_at AS date) AS day, COUNT(*) AS number_of_orders, NULL AS earlier_number_of_orders, 1 AS listed
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2025-01-01' AND orders.ordered_at < '2025-02-01' AND customers.is_test IS NOT TRUE
    GROUP BY CAST(orders.ordered_at AS date)
    UNION ALL
    SELECT CAST(orders.ordered_at + 311 * INTERVAL '1 day' AS date) AS day, NULL AS number_of_orders, COUNT(*) AS earlier_number_of_orders, 0 AS listed
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= '2024-02-25' AND orders.ordered_at < '2024-03-27' AND customers.is_test IS NOT TRUE
    GROUP BY CAST(orders.ordered_at + 311 * INTERVAL '1 day' AS date)
)
SELECT day, COALESCE(MAX(stacked.number_of_orders), 0) AS number_of_orders, COALESCE(MAX(stacked.earlier_number_of_orders), 0) AS earlier_number_of_orders
FROM stacked
GROUP BY day
HAVING MAX(listed) = 1
ORDER BY day;

-- Text, a count and a date from three tables
WITH stacked AS (
    SELECT MAX(items.kind) AS highest_kind, CAST(NULL AS integer) AS number_of_refunds, CAST(NULL AS date) AS highest_day
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    UNION ALL
    SELECT NULL AS highest_kind, COUNT(*) AS number_of_refunds, NULL AS highest_day
    FROM refunds
    LEFT JOIN orders ON orders.id = refunds.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    UNION ALL
    SELECT NULL AS highest_kind, NULL AS number_of_refunds, MAX(CAST(orders.ordered_at AS date)) AS highest_day
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
)
SELECT MAX(stacked.highest_kind) AS highest_kind, COALESCE(MAX(stacked.number_of_refunds), 0) AS number_of_refunds, MAX(stacked.highest_day) AS highest_day
FROM stacked;

-- A term that divides decimals
SELECT items.price / 1.6 AS net_price
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE items.id = 6 AND customers.is_test IS NOT TRUE;

-- A moving average of decimals
WITH totals AS (
    SELECT to_char(date_trunc('month', orders.ordered_at), 'YYYY-MM') AS month, MIN(orders.freight) AS lowest_freight, CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer) AS period_number
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS NOT TRUE
    GROUP BY date_trunc('month', orders.ordered_at), CAST(date_part('year', orders.ordered_at) AS integer) * 12 + CAST(date_part('month', orders.ordered_at) AS integer)
)
SELECT month, AVG(lowest_freight) OVER (ORDER BY period_number RANGE BETWEEN 3 PRECEDING AND CURRENT ROW) AS moving_average
FROM totals
ORDER BY month;

-- Groups by a test of other rows
SELECT CASE WHEN EXISTS (
    SELECT 1
    FROM refunds
    WHERE orders.id = refunds.order_id AND customers.is_test IS NOT TRUE
) THEN 'yes' ELSE 'no' END AS with_refunds, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
LEFT JOIN customers AS customer ON customer.id = orders.customer_id
WHERE customer.is_test IS NOT TRUE
GROUP BY CASE WHEN EXISTS (
    SELECT 1
    FROM refunds
    WHERE orders.id = refunds.order_id AND customers.is_test IS NOT TRUE
) THEN 'yes' ELSE 'no' END
ORDER BY number_of_orders DESC, with_refunds;

-- The distinct results of a test
SELECT DISTINCT CASE WHEN customers.country IN ('DE', 'AT') THEN 'yes' ELSE 'no' END AS country
FROM customers
WHERE is_test IS NOT TRUE
ORDER BY country;

-- Measures of three tables, one with a filter of its own
WITH stacked AS (
    SELECT customers.country, SUM(items.quantity * items.price) AS revenue, NULL AS number_of_orders, NULL AS total_amount
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY customers.country
    UNION ALL
    SELECT customers.country, NULL AS revenue, COUNT(*) AS number_of_orders, NULL AS total_amount
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.status = 'returned' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY customers.country
    UNION ALL
    SELECT customers.country, NULL AS revenue, NULL AS number_of_orders, 1e0 * SUM(refunds.amount_cents) / 100 AS total_amount
    FROM refunds
    LEFT JOIN orders ON orders.id = refunds.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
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
    WHERE customers.is_test IS DISTINCT FROM TRUE
    UNION ALL
    SELECT NULL AS freight_share, SUM(items.quantity * items.price) AS freight_share_2
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
)
SELECT 1e0 * (1e0 * COALESCE(MAX(stacked.freight_share), 0)) / NULLIF(COALESCE(MAX(freight_share_2), 0), 0) AS freight_share
FROM stacked;

-- A term with a test of an aggregate inside it
SELECT customers.country, CASE WHEN (SUM(items.quantity * items.price) > 10) THEN SUM(items.quantity * items.price) ELSE 0 END AS big_revenue
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY customers.country
ORDER BY big_revenue DESC NULLS LAST, customers.country;

-- A term that tests groups
SELECT customers.name AS customer
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY customers.id, customers.name
HAVING COUNT(orders.id) > 1
ORDER BY customers.id;

-- A negation keeps missing values
SELECT COUNT(*) AS number_of_customers
FROM customers
WHERE (country <> 'DE' OR country IS NULL) AND is_test IS DISTINCT FROM TRUE;

-- An order counts once for each kind of item
WITH single_rows AS (
    SELECT items.kind, MAX(orders.freight) AS total_freight
    FROM orders
    LEFT JOIN items ON items.order_id = orders.id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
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
    WHERE customers.country = 'FR' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY customers.country, items.kind
)
SELECT country, kind, 1e0 * revenue / NULLIF(SUM(revenue_2) OVER (PARTITION BY country), 0) * 100 AS percent_of_revenue
FROM totals
ORDER BY percent_of_revenue DESC NULLS LAST, country, kind;

-- A period against a year before
SELECT COALESCE(SUM(CASE WHEN orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2026-01-01' THEN items.quantity * items.price END), 0) AS revenue_2025, COALESCE(SUM(CASE WHEN orders.ordered_at >= DATE '2024-01-01' AND orders.ordered_at < DATE '2025-01-01' THEN items.quantity * items.price END), 0) AS revenue_2024, 1e0 * (COALESCE(SUM(CASE WHEN orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2026-01-01' THEN items.quantity * items.price END), 0) - COALESCE(SUM(CASE WHEN orders.ordered_at >= DATE '2024-01-01' AND orders.ordered_at < DATE '2025-01-01' THEN items.quantity * items.price END), 0)) / NULLIF(ABS(COALESCE(SUM(CASE WHEN orders.ordered_at >= DATE '2024-01-01' AND orders.ordered_at < DATE '2025-01-01' THEN items.quantity * items.price END), 0)), 0) * 100 AS change_percent
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE (orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2026-01-01' OR orders.ordered_at >= DATE '2024-01-01' AND orders.ordered_at < DATE '2025-01-01') AND customers.is_test IS DISTINCT FROM TRUE;

-- Each month against the one before
WITH stacked AS (
    SELECT date_format(orders.ordered_at, '%Y-%m') AS month, SUM(items.quantity * items.price) AS revenue, NULL AS earlier_revenue, 1 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2026-01-01' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(orders.ordered_at, '%Y-%m')
    UNION ALL
    SELECT date_format(date_add('month', 1, orders.ordered_at), '%Y-%m') AS month, NULL AS revenue, SUM(items.quantity * items.price) AS earlier_revenue, 0 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= DATE '2024-12-01' AND orders.ordered_at < DATE '2025-12-01' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(date_add('month', 1, orders.ordered_at), '%Y-%m')
)
SELECT month, COALESCE(MAX(stacked.revenue), 0) AS revenue, COALESCE(MAX(stacked.revenue), 0) - COALESCE(MAX(earlier_revenue), 0) AS change
FROM stacked
GROUP BY month
HAVING MAX(listed) = 1
ORDER BY month;

-- A running total and a moving average
WITH stacked AS (
    SELECT date_format(orders.ordered_at, '%Y-%m') AS month, year(orders.ordered_at) * 12 + month(orders.ordered_at) AS period_number, SUM(items.quantity * items.price) AS revenue, NULL AS revenue_2, 1 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2026-01-01' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(orders.ordered_at, '%Y-%m'), year(orders.ordered_at) * 12 + month(orders.ordered_at)
    UNION ALL
    SELECT date_format(orders.ordered_at, '%Y-%m') AS month, year(orders.ordered_at) * 12 + month(orders.ordered_at) AS period_number, NULL AS revenue, SUM(items.quantity * items.price) AS revenue_2, 0 AS listed
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= DATE '2024-12-01' AND orders.ordered_at < DATE '2026-01-01' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(orders.ordered_at, '%Y-%m'), year(orders.ordered_at) * 12 + month(orders.ordered_at)
), totals AS (
    SELECT month, COALESCE(MAX(stacked.revenue), 0) AS revenue, COALESCE(MAX(stacked.revenue_2), 0) AS revenue_2, period_number, MAX(stacked.listed) AS listed
    FROM stacked
    GROUP BY month, period_number
), windowed AS (
    SELECT month, SUM(revenue) OVER (ORDER BY month) AS running_revenue, CASE WHEN period_number IS NOT NULL THEN 1e0 * SUM(revenue_2) OVER (ORDER BY period_number RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) / NULLIF(LEAST(2, period_number - MIN(period_number) OVER () + 1), 0) END AS moving_average, listed = 1 AS kept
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
    WHERE customers.is_test IS DISTINCT FROM TRUE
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
    WHERE customers.is_test IS DISTINCT FROM TRUE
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
) AND customers.is_test IS DISTINCT FROM TRUE;

-- A median of durations
WITH numbered AS (
    SELECT 1e0 * (date_diff('millisecond', orders.ordered_at, orders.shipped_at) / 1e3) / 3600 AS median_hours, ROW_NUMBER() OVER (ORDER BY 1e0 * (date_diff('millisecond', orders.ordered_at, orders.shipped_at) / 1e3) / 3600) AS place, COUNT(1e0 * (date_diff('millisecond', orders.ordered_at, orders.shipped_at) / 1e3) / 3600) OVER () AS places
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
)
SELECT SUM(numbered.median_hours * GREATEST(0, 1 - ABS(place - 1.0 - 0.50 * (places - 1)))) AS median_hours
FROM numbered;

-- Bands of a rollup
WITH per_customers AS (
    SELECT orders.customer_id AS id, SUM(items.quantity * items.price) AS revenue
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY orders.customer_id
)
SELECT CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 'under 5' WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN '5 to 65' WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 'over 65' END AS revenue_band, COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN per_customers ON per_customers.id = customers.id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 0 WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN 1 WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 2 END, CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 'under 5' WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN '5 to 65' WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 'over 65' END
ORDER BY CASE WHEN COALESCE(per_customers.revenue, 0) < 5 THEN 0 WHEN COALESCE(per_customers.revenue, 0) <= 65 THEN 1 WHEN COALESCE(per_customers.revenue, 0) IS NOT NULL THEN 2 END;

-- Customers by the year of their first order
WITH per_customers AS (
    SELECT orders.customer_id AS id, MIN(orders.ordered_at) AS first_date
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY orders.customer_id
)
SELECT date_format(per_customers.first_date, '%Y') AS year, COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN per_customers ON per_customers.id = customers.id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY date_format(per_customers.first_date, '%Y')
ORDER BY year;

-- Fiscal quarters, of a year that starts in April
SELECT concat(date_format(date_add('month', 9, orders.ordered_at), '%Y-Q'), CAST(quarter(date_add('month', 9, orders.ordered_at)) AS varchar)) AS fiscal_quarter, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY concat(date_format(date_add('month', 9, orders.ordered_at), '%Y-Q'), CAST(quarter(date_add('month', 9, orders.ordered_at)) AS varchar))
ORDER BY fiscal_quarter;

-- The weekday
SELECT CASE day_of_week(orders.ordered_at) WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' WHEN 7 THEN 'Sunday' END AS weekday, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2025-01-21' AND customers.is_test IS DISTINCT FROM TRUE
GROUP BY day_of_week(orders.ordered_at), CASE day_of_week(orders.ordered_at) WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' WHEN 7 THEN 'Sunday' END
ORDER BY day_of_week(orders.ordered_at);

-- An aggregate of an aggregate, by one of its dimensions
WITH inner_rows AS (
    SELECT customers.country, customers.id AS customer_id, customers.name AS customer, COUNT(*) AS number_of_orders
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY customers.country, customers.id, customers.name
)
SELECT country, AVG(1e0 * number_of_orders) AS average_number_of_orders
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
    WHERE customers.id = orders.customer_id AND customers.is_test IS DISTINCT FROM TRUE
) AND is_test IS DISTINCT FROM TRUE;

-- Two keys to one table
SELECT staff.name AS seller, packer_table.name AS packer, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN staff ON staff.id = orders.seller_id
LEFT JOIN staff AS packer_table ON packer_table.id = orders.packer_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE customers.is_test IS DISTINCT FROM TRUE
GROUP BY staff.id, staff.name, packer_table.id, packer_table.name
ORDER BY number_of_orders DESC, staff.id, packer_table.id;

-- A table joined to itself
SELECT staff_table.name AS staff, manager_table.name AS manager
FROM staff AS staff_table
LEFT JOIN staff AS manager_table ON manager_table.id = staff_table.manager_id
ORDER BY staff_table.id;

-- One table both inside and outside a test
SELECT COUNT(*) AS number_of_customers
FROM customers
LEFT JOIN staff AS agent ON agent.id = customers.agent_id
WHERE EXISTS (
    SELECT 1
    FROM orders
    LEFT JOIN staff ON staff.id = orders.seller_id
    WHERE orders.customer_id = customers.id AND staff.name = agent.name
) AND customers.is_test IS DISTINCT FROM TRUE;

-- Marked rows that are asked for
SELECT 1e0 * COUNT(CASE WHEN is_test THEN 1 END) / NULLIF(COUNT(*), 0) * 100 AS percent_of_customers
FROM customers;

-- Epoch seconds, lists and codes
SELECT date_format(CAST(from_unixtime(refunds.made_at, 'UTC') AS timestamp(6)), '%Y-%m') AS month, refunds.reason, COALESCE(CASE refunds.reason WHEN 1 THEN 'unwanted' WHEN 2 THEN 'broken' END, CAST(refunds.reason AS varchar)) AS reason_name, COUNT(*) AS number_of_refunds
FROM refunds
LEFT JOIN orders ON orders.id = refunds.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE LOWER(',' || refunds.tags || ',') LIKE LOWER('%,late,%') AND customers.is_test IS DISTINCT FROM TRUE
GROUP BY date_format(CAST(from_unixtime(refunds.made_at, 'UTC') AS timestamp(6)), '%Y-%m'), refunds.reason, COALESCE(CASE refunds.reason WHEN 1 THEN 'unwanted' WHEN 2 THEN 'broken' END, CAST(refunds.reason AS varchar))
ORDER BY month, number_of_refunds DESC, refunds.reason;

-- Values that mean missing, and numbers kept as text
SELECT AVG(1e0 * NULLIF(score, -1)) AS average_score, MAX(CAST(NULLIF(NULLIF(weight, 'n/a'), '') AS double)) AS highest_weight, COUNT(CASE WHEN valid_to >= DATE '2025-01-01' AND valid_to <> DATE '9999-12-31' THEN 1 END) AS number_of_visits_valid_to, COUNT(CASE WHEN seen <> '' AND seen < '2025-02-01' THEN 1 END) AS number_of_visits_seen
FROM visits;

-- A flag that is text, and a list that is JSON
SELECT id, date_format(CASE WHEN seen <> '' THEN CAST(replace(NULLIF(seen, ''), 'T', ' ') AS timestamp(6)) END, '%Y-%m') AS month
FROM visits
WHERE (urgent <> 'Y' OR urgent IS NULL) AND LOWER(topics) LIKE LOWER('%"tax"%');

-- Groups chosen by a measure or a dimension
WITH totals AS (
    SELECT date_format(orders.ordered_at, '%Y-%m') AS month, COUNT(*) AS number_of_orders
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(orders.ordered_at, '%Y-%m')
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
    WHERE orders.ordered_at >= DATE '2025-01-01' AND orders.ordered_at < DATE '2025-02-01' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY CAST(orders.ordered_at AS date)
    UNION ALL
    SELECT CAST(date_add('day', 311, orders.ordered_at) AS date) AS day, NULL AS number_of_orders, COUNT(*) AS earlier_number_of_orders, 0 AS listed
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE orders.ordered_at >= DATE '2024-02-25' AND orders.ordered_at < DATE '2024-03-27' AND customers.is_test IS DISTINCT FROM TRUE
    GROUP BY CAST(date_add('day', 311, orders.ordered_at) AS date)
)
SELECT day, COALESCE(MAX(stacked.number_of_orders), 0) AS number_of_orders, COALESCE(MAX(stacked.earlier_number_of_orders), 0) AS earlier_number_of_orders
FROM stacked
GROUP BY day
HAVING MAX(listed) = 1
ORDER BY day;

-- Text, a count and a date from three tables
WITH stacked AS (
    SELECT MAX(items.kind) AS highest_kind, NULL AS number_of_refunds, NULL AS highest_day
    FROM items
    LEFT JOIN orders ON orders.id = items.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    UNION ALL
    SELECT NULL AS highest_kind, COUNT(*) AS number_of_refunds, NULL AS highest_day
    FROM refunds
    LEFT JOIN orders ON orders.id = refunds.order_id
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    UNION ALL
    SELECT NULL AS highest_kind, NULL AS number_of_refunds, MAX(CAST(orders.ordered_at AS date)) AS highest_day
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
)
SELECT MAX(stacked.highest_kind) AS highest_kind, COALESCE(MAX(stacked.number_of_refunds), 0) AS number_of_refunds, MAX(stacked.highest_day) AS highest_day
FROM stacked;

-- A term that divides decimals
SELECT 1e0 * items.price / 1.6 AS net_price
FROM items
LEFT JOIN orders ON orders.id = items.order_id
LEFT JOIN customers ON customers.id = orders.customer_id
WHERE items.id = 6 AND customers.is_test IS DISTINCT FROM TRUE;

-- A moving average of decimals
WITH totals AS (
    SELECT date_format(orders.ordered_at, '%Y-%m') AS month, MIN(orders.freight) AS lowest_freight, year(orders.ordered_at) * 12 + month(orders.ordered_at) AS period_number
    FROM orders
    LEFT JOIN customers ON customers.id = orders.customer_id
    WHERE customers.is_test IS DISTINCT FROM TRUE
    GROUP BY date_format(orders.ordered_at, '%Y-%m'), year(orders.ordered_at) * 12 + month(orders.ordered_at)
)
SELECT month, AVG(1e0 * lowest_freight) OVER (ORDER BY period_number RANGE BETWEEN 3 PRECEDING AND CURRENT ROW) AS moving_average
FROM totals
ORDER BY month;

-- Groups by a test of other rows
SELECT CASE WHEN EXISTS (
    SELECT 1
    FROM refunds
    WHERE orders.id = refunds.order_id AND customers.is_test IS DISTINCT FROM TRUE
) THEN 'yes' ELSE 'no' END AS with_refunds, COUNT(*) AS number_of_orders
FROM orders
LEFT JOIN customers ON customers.id = orders.customer_id
LEFT JOIN customers AS customer ON customer.id = orders.customer_id
WHERE customer.is_test IS DISTINCT FROM TRUE
GROUP BY CASE WHEN EXISTS (
    SELECT 1
    FROM refunds
    WHERE orders.id = refunds.order_id AND customers.is_test IS DISTINCT FROM TRUE
) THEN 'yes' ELSE 'no' END
ORDER BY number_of_orders DESC, with_refunds;

-- The distinct results of a test
SELECT DISTINCT CASE WHEN customers.country IN ('DE', 'AT') THEN 'yes' ELSE 'no' END AS country
FROM customers
WHERE is_test IS DISTINCT FROM TRUE
ORDER BY country;

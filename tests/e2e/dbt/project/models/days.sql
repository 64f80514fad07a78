select day::date as date_day from range(date '2024-11-01', date '2025-07-01', interval 1 day) as made (day)

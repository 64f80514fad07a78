select n::int as order_no, (n * n % 11 % 9 + 1)::int as buyer, placed_on, placed_on + (n % 13)::int as paid_on,
       case when n % 7 = 0 then 'void' else 'done' end as state, (n * 37 % 90 + 10)::int as gross,
       (n % 5)::int as fee, (n % 16 = 0)::int as is_test
from (select n, date '2024-11-20' + (n * n * 5 % 131)::int as placed_on from range(1, 81) as made (n))

select (order_no / 4)::int as refund_no, order_no as of_order, paid_on + 9 as refunded_on, (gross // 3)::int as repaid
from {{ ref('fct_orders') }}
where order_no % 4 = 0

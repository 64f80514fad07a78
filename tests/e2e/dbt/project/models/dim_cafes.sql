select n::int as cafe_no, 'Cafe ' || n as cafe_name, ['kiosk', 'bistro', 'hotel'][n % 3 + 1] as kind,
       (n % 2 + 1)::int as lies_in
from range(1, 10) as made (n)

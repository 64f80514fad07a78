version: 2
models:
  - name: days
    time_spine:
      standard_granularity_column: date_day
    columns:
      - name: date_day
        granularity: day
  - name: regions
    description: Where a van goes.
  - name: dim_cafes
    description: The cafes that the bakery supplies.
    config:
      meta:
        synonyms: [outlets]
    columns:
      - name: lies_in
        data_tests:
          - relationships:
              arguments:
                to: ref('regions')
                field: region_no
  - name: fct_orders
    description: One delivery of bread.
    columns:
      - name: gross
        description: What was billed, in euros.
        config:
          meta:
            synonyms: [billed amount]
      - name: state
        description: Whether it went through.

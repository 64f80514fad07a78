semantic_models:
  - name: regions
    model: ref('regions')
    entities:
      - {name: region, type: primary, expr: region_no}
    dimensions:
      - {name: region_name, type: categorical}
  - name: cafes
    model: ref('dim_cafes')
    entities:
      - {name: cafe, type: primary, expr: cafe_no}
      - {name: region, type: foreign, expr: lies_in}
    dimensions:
      - {name: segment, type: categorical, expr: kind, description: The sort of business.}
  - name: orders
    model: ref('fct_orders')
    defaults: {agg_time_dimension: placed_on}
    entities:
      - {name: order_key, type: primary, expr: order_no}
      - {name: cafe, type: foreign, expr: buyer}
    dimensions:
      - {name: placed_on, type: time, type_params: {time_granularity: day}}
      - {name: paid_on, type: time, type_params: {time_granularity: day}}
      - {name: state, type: categorical}
      - {name: order_size, type: categorical, expr: "case when gross >= 60 then 'large' else 'small' end"}
    measures:
      - {name: net, agg: sum, expr: gross - fee}
      - {name: cash, agg: sum, expr: gross, agg_time_dimension: paid_on}
      - {name: deliveries, agg: sum, expr: 1}
      - {name: buyers, agg: count_distinct, expr: buyer}
      - {name: voids, agg: sum_boolean, expr: "state = 'void'"}
      - {name: mean_gross, agg: average, expr: gross}
      - {name: middle_gross, agg: median, expr: gross}
      - {name: high_gross, agg: percentile, expr: gross, agg_params: {percentile: 0.9}}
      - {name: top_gross, agg: max, expr: gross}
      - {name: closing_fee, agg: sum, expr: fee, non_additive_dimension: {name: placed_on, window_choice: max}}
  - name: refunds
    model: ref('fct_refunds')
    defaults: {agg_time_dimension: refunded_on}
    entities:
      - {name: refund, type: primary, expr: refund_no}
      - {name: order_key, type: foreign, expr: of_order}
    dimensions:
      - {name: refunded_on, type: time, type_params: {time_granularity: day}}
    measures:
      - {name: repaid, agg: sum}
      - {name: refund_count, agg: count, expr: refund_no}

metrics:
  - name: revenue
    label: Revenue
    description: What was billed less fees, without void orders.
    type: simple
    type_params: {measure: net}
    filter: "{{ Dimension('order_key__state') }} != 'void'"
    config: {meta: {synonyms: [takings]}}
  - {name: cash_in, label: Cash received, type: simple, type_params: {measure: cash}}
  - {name: delivery_count, label: Deliveries made, type: simple, type_params: {measure: deliveries}}
  - {name: active_cafes, label: Active cafes, type: simple, type_params: {measure: buyers}}
  - {name: void_count, label: Voids, type: simple, type_params: {measure: voids}}
  - {name: mean_bill, label: Mean bill, type: simple, type_params: {measure: mean_gross}}
  - {name: middle_bill, label: Middle bill, type: simple, type_params: {measure: middle_gross}}
  - {name: high_bill, label: High bill, type: simple, type_params: {measure: high_gross}}
  - {name: top_bill, label: Top bill, type: simple, type_params: {measure: top_gross}}
  - {name: refunded, label: Refunded, type: simple, type_params: {measure: {name: repaid, fill_nulls_with: 0}}}
  - {name: refunds_made, label: Refunds made, type: simple, type_params: {measure: refund_count}}
  - name: hotel_deliveries
    label: Hotel deliveries
    type: simple
    type_params:
      measure: {name: deliveries, filter: "{{ Dimension('cafe__segment') }} = 'hotel'"}
  - name: large_northern_revenue
    label: Large northern revenue
    type: simple
    type_params: {measure: net}
    filter:
      - "{{ Dimension('region__region_name', entity_path=['cafe']) }} = 'North'"
      - "{{ Dimension('order_key__order_size') }} = 'large' or {{ Entity('cafe') }} = 2"
  - name: new_year_revenue
    label: New year revenue
    type: simple
    type_params: {measure: net}
    filter: "{{ TimeDimension('metric_time', 'day') }} >= '2025-01-01'"

  - {name: basket, label: Basket, type: ratio, type_params: {numerator: revenue, denominator: delivery_count}}
  - name: kiosk_part
    label: Kiosk part
    type: ratio
    type_params:
      numerator: {name: revenue, filter: "{{ Dimension('cafe__segment') }} = 'kiosk'", alias: kiosk_revenue}
      denominator: revenue
  - {name: refund_load, label: Refund load, type: ratio, type_params: {numerator: refunded, denominator: active_cafes}}

  - name: kept
    label: Kept
    type: derived
    type_params:
      expr: cash_in - back
      metrics: [{name: cash_in}, {name: refunded, alias: back}]
  - name: revenue_swing
    label: Revenue swing
    type: derived
    type_params:
      expr: (revenue - before) * 100.0 / nullif(before, 0)
      metrics: [{name: revenue}, {name: revenue, offset_window: 1 month, alias: before}]
  - name: revenue_fortnight_ago
    label: Revenue a fortnight ago
    type: derived
    type_params:
      expr: revenue
      metrics: [{name: revenue, offset_window: 14 days}]

  - name: lifetime_revenue
    label: Lifetime revenue
    type: cumulative
    type_params: {measure: net, cumulative_type_params: {period_agg: last}}
  - {name: opening_cash, label: Opening cash, type: cumulative, type_params: {measure: cash}}
  - name: weekly_cafes
    label: Weekly cafes
    type: cumulative
    type_params: {measure: buyers, cumulative_type_params: {window: 7 days}}
  - name: rolling_revenue
    label: Rolling revenue
    type: cumulative
    type_params: {measure: net, cumulative_type_params: {window: 1 month, period_agg: last}}
  - name: quarter_so_far
    label: Quarter so far
    type: cumulative
    type_params: {measure: net, cumulative_type_params: {grain_to_date: quarter, period_agg: last}}
  - name: lifetime_gain
    label: Lifetime gain
    type: derived
    type_params:
      expr: lifetime_revenue - before
      metrics: [{name: lifetime_revenue}, {name: lifetime_revenue, offset_window: 1 month, alias: before}]

  # Rowsay cannot say these.
  - {name: closing_fees, label: Closing fees, type: simple, type_params: {measure: closing_fee}}
  - name: double_closing_fees
    label: Double closing fees
    type: derived
    type_params: {expr: closing_fees * 2, metrics: [{name: closing_fees}]}
  - name: smoothed_revenue
    label: Smoothed revenue
    type: cumulative
    type_params: {measure: net, cumulative_type_params: {window: 7 days, period_agg: average}}
  - name: revenue_at_month_start
    label: Revenue at month start
    type: derived
    type_params: {expr: revenue, metrics: [{name: revenue, offset_to_grain: month}]}
  - name: regulars_revenue
    label: Regulars' revenue
    type: simple
    type_params: {measure: net}
    filter: "{{ Metric('delivery_count', group_by=['cafe']) }} > 8"
  - name: refund_conversion
    label: Refund conversion
    type: conversion
    type_params:
      conversion_type_params: {entity: order_key, base_measure: deliveries, conversion_measure: refund_count}

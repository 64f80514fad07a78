name: bakery
version: "1.0"
profile: bakery
flags:
  send_anonymous_usage_stats: false
models:
  bakery:
    +materialized: table

# Example Prometheus rules for Watchpost's meters. Every node reports the same gauges, so these take the maximum.
groups:
  - name: watchpost
    rules:
      - alert: WatchpostStoreDown
        expr: min(watchpost_store_up) == 0 or absent(watchpost_store_up)
        for: 2m
      - alert: WatchpostWorkParked
        expr: max(watchpost_work_parked) > 0
      - alert: WatchpostWorkOwed
        expr: max(watchpost_work_owed) > 0
        for: 30m
      - alert: WatchpostMessagesUndelivered
        expr: max(watchpost_messages_undelivered) > 0
        for: 5m
      - alert: WatchpostQueueStuck
        expr: max(watchpost_queue_age_seconds) > 600
      - alert: WatchpostSpendHigh
        expr: sum(increase(watchpost_spend_total[1d])) > 50

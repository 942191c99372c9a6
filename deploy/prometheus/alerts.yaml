# For servers that are scraped as the job `fracas`.
groups:
  - name: fracas
    rules:
      - alert: FracasDown
        expr: up{job="fracas"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} doesn't answer."
      - alert: FracasTicksStalled
        expr: fracas_tick_overdue_seconds > 2
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "A room on {{ $labels.instance }} has stopped ticking. A restart resumes its match."
      - alert: FracasOverloaded
        expr: rate(fracas_late_ticks_total[5m]) / rate(fracas_tick_seconds_count[5m]) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the ticks on {{ $labels.instance }} are late."
      - alert: FracasKernelDrops
        expr: rate(fracas_kernel_drops_total[5m]) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The kernel drops datagrams for {{ $labels.instance }}. Raise net.core.rmem_max."
      - alert: FracasSendErrors
        expr: rate(fracas_send_errors_total[5m]) > 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} can't send its datagrams. Check its firewall and its link."
      - alert: FracasPacketLoss
        expr: |
          sum without (room) (rate(fracas_lost_packets_total[5m]))
            / sum without (room) (rate(fracas_received_packets_total[5m])) > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} loses more than one packet for every ten that come."
      - alert: FracasRecordingPaused
        expr: fracas_log_paused > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} doesn't record matches. Its disk is full, slow or failing."
      - alert: FracasLogWriterBehind
        expr: fracas_log_lag_seconds > 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "A crash of {{ $labels.instance }} would lose {{ $value | humanizeDuration }} of play."
      - alert: FracasStoreFailing
        expr: increase(fracas_store_errors_total[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} can't save bans, results or who owns which character."
      - alert: FracasTurningPlayersAway
        expr: rate(fracas_refusals_total{reason=~"full|handshake_limit|too_many_attempts"}[10m]) > 0.2
        for: 15m
        labels: { severity: info }
        annotations:
          summary: "{{ $labels.instance }} keeps refusing clients: {{ $labels.reason }}."

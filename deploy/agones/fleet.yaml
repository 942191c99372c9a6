# A fleet of servers with up to 8 rooms each. It needs logs.yaml and the Secret `fracas-key`: see
# docs/operating.md.
apiVersion: v1
kind: ConfigMap
metadata:
  name: fracas
data:
  # Each [[room]] is a model. An allocated room copies the one that its name begins with.
  server.toml: |
    name = "Fracas"
    log_format = "json"
    key_file = "/etc/fracas-key/server.key"
    metrics_bind = "0.0.0.0"
    metrics_port = 9460

    [[room]]
    name = "arena"
    pack = "arena"
    max_players = 16
    bots = 4

    [[room]]
    name = "witch"
    pack = "witch"
    max_players = 8
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: fracas
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # Keeps new rooms off the servers of an older version, so that they empty and retire.
  allocationOverflow:
    labels:
      fracas/generation: old
  template:
    metadata:
      labels:
        fracas/generation: current
    spec:
      container: fracas
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: TCPUDP
          containerPort: 7460
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      # A node may be drained or scaled away: on SIGTERM the server lets its matches end.
      eviction:
        safe: Always
      counters:
        rooms:
          count: 0
          capacity: 8
      lists:
        rooms:
          capacity: 8
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9460"
        spec:
          # Time for running matches to end. The cluster autoscaler allows no more.
          terminationGracePeriodSeconds: 600
          # A Service named fracas would otherwise set FRACAS_PORT.
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 7460
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile:
              type: RuntimeDefault
          initContainers:
            # With this policy it runs beside the server, and is stopped only after it.
            - name: ship-logs
              restartPolicy: Always
              image: fracas-server:0.1.0
              command: [sh, /etc/fracas-logs/ship.sh, /var/lib/fracas/logs, "rsync://fracas-logs/logs/$(POD_NAME)"]
              env:
                - name: POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
              resources:
                requests:
                  cpu: 10m
                  memory: 32Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: shipping, mountPath: /etc/fracas-logs, readOnly: true }
                - { name: data, mountPath: /var/lib/fracas, readOnly: true }
          containers:
            - name: fracas
              image: fracas-server:0.1.0
              args: [--agones, --config, /etc/fracas/server.toml]
              resources:
                requests:
                  cpu: 500m
                  memory: 256Mi
                limits:
                  memory: 512Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: config, mountPath: /etc/fracas, readOnly: true }
                - { name: key, mountPath: /etc/fracas-key, readOnly: true }
                - { name: data, mountPath: /var/lib/fracas }
          volumes:
            - name: config
              configMap:
                name: fracas
            - name: key
              secret:
                secretName: fracas-key
                defaultMode: 0440
            - name: data
              emptyDir: {}
            - name: shipping
              configMap:
                name: fracas-logs

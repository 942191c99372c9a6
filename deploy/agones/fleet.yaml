# A fleet of servers with up to 8 rooms each. It needs the Secret `fracas-key`: see docs/operating.md.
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
# Event logs outlive their pod here, in a folder named after it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: fracas-logs
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 50Gi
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
          # Time for running matches to end after SIGTERM.
          terminationGracePeriodSeconds: 1200
          # A Service named fracas would otherwise set FRACAS_PORT.
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 7460
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: fracas
              image: fracas-server:0.1.0
              args: [--agones, --config, /etc/fracas/server.toml]
              env:
                - name: POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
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
                - { name: logs, mountPath: /var/lib/fracas/logs, subPathExpr: $(POD_NAME) }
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
            - name: logs
              persistentVolumeClaim:
                claimName: fracas-logs

# Event logs outlive their pods here, each pod's in a folder of its name. One collector owns the
# volume, since a cluster's default storage can be mounted on one node only.
apiVersion: v1
kind: ConfigMap
metadata:
  name: fracas-logs
data:
  rsyncd.conf: |
    use chroot = no
    log file = /dev/stdout
    [logs]
    path = /logs
    read only = no
    write only = yes
    refuse options = delete
  ship.sh: |
    # Copies the logs in $1 to $2 every 10 s, and once more when the server has ended.
    ship() {
      [ ! -d "$1" ] || rsync -rt --timeout=30 --contimeout=10 --include='*.fracaslog' --exclude='*' "$1/" "$2/"
    }
    trap 'until ship "$@"; do sleep 1; done; exit 0' TERM
    while true; do
      ship "$@" || echo "can't copy the event logs to $2; trying again" >&2
      sleep 10 &
      wait $!
    done
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: fracas-logs
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 50Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fracas-logs
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: fracas-logs
  template:
    metadata:
      labels:
        app: fracas-logs
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 7460
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: collector
          image: fracas-server:0.1.0
          command: [rsync, --daemon, --no-detach, --port=8730, --config=/etc/fracas-logs/rsyncd.conf]
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: config, mountPath: /etc/fracas-logs, readOnly: true }
            - { name: logs, mountPath: /logs }
      volumes:
        - name: config
          configMap:
            name: fracas-logs
        - name: logs
          persistentVolumeClaim:
            claimName: fracas-logs
---
apiVersion: v1
kind: Service
metadata:
  name: fracas-logs
spec:
  selector:
    app: fracas-logs
  ports:
    - { port: 873, targetPort: 8730 }
---
# Nobody can read or delete a log through the collector, and only game servers can add one.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: fracas-logs
spec:
  podSelector:
    matchLabels:
      app: fracas-logs
  ingress:
    - from:
        - podSelector:
            matchLabels:
              agones.dev/role: gameserver

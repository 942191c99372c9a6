# Keeps two fresh servers Ready, in a fleet of up to 100. Counting free rooms would not do: a server
# that is retiring, or of an older version, has some, and takes no allocation.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: fracas
spec:
  fleetName: fracas
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 100

# Keeps space for 16 more rooms, in a fleet of 2 to 100 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: fracas
spec:
  fleetName: fracas
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 16
      minCapacity: 16
      maxCapacity: 800

# Opens one room:  kubectl create -f allocation.yaml -o yaml
# Players join ADDRESS:PORT/arena-1, with the address and port from the status that comes back.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # A server that is in use and has space comes before a fresh one.
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: fracas
        agones.dev/sdk-accepting: "true"
        fracas/generation: current
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: fracas
        agones.dev/sdk-accepting: "true"
  counters:
    rooms:
      action: Increment
      amount: 1
  lists:
    rooms:
      # Give each room a name of its own.
      addValues: [arena-1]

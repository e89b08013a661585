apiVersion: batch/v1
kind: CronJob
metadata:
  name: ttl-sweeper
  namespace: ttl-sweeper
spec:
  schedule: "*/10 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # A sweep keeps no state, so the next one finishes whatever this one leaves.
      backoffLimit: 0
      activeDeadlineSeconds: 540
      template:
        spec:
          serviceAccountName: ttl-sweeper
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: sweep
              image: localhost/preapply/cli:v0.1.0
              args: [live, sweep, --delete]
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  memory: 1Gi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]

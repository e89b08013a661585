apiVersion: v1
kind: Namespace
metadata:
  name: platform-config
---
apiVersion: v1
kind: Namespace
metadata:
  name: tenant-billing
  labels:
    tier: gold
---
apiVersion: v1
kind: Namespace
metadata:
  name: tenant-search
  labels:
    tier: standard
---
apiVersion: v1
kind: Namespace
metadata:
  name: tenant-sandbox
  labels:
    tier: standard

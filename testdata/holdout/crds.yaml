# Model-written, accepted by kube-apiserver 1.34. The custom resources among the cases need it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.messaging.example.com
spec:
  group: messaging.example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations: [{rule: "!self.metadata.name.startsWith('tmp-')"}]
        properties:
          status: {type: object, properties: {replicas: {type: integer}}}
          spec:
            type: object
            required: [broker]
            x-kubernetes-validations:
            - {rule: "self.broker == 'nats' ? self.partitions == 1 : true", fieldPath: .partitions}
            - {rule: "!has(self.address) || !has(self.network) || cidr(self.network).containsIP(self.address)"}
            properties:
              broker: {type: string, enum: [kafka, nats]}
              partitions: {type: integer, format: int32, minimum: 1, default: 1}
              replicas: {type: integer}
              ratio: {type: number, maximum: 1, exclusiveMaximum: true}
              block: {type: integer, multipleOf: 512}
              topic: {type: string, pattern: '^[a-z.]+$', maxLength: 20}
              id: {type: string, format: uuid}
              key: {type: string, format: byte}
              note: {type: string, format: prose, maxLength: 8}
              network: {type: string, format: cidr, maxLength: 43}
              frozen: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self != oldSelf}]}
              tags:
                type: object
                maxProperties: 3
                additionalProperties: {type: string}
                x-kubernetes-validations: [{rule: "self.all(k, !k.startsWith('sys-'))"}]
              auth:
                type: object
                properties: {token: {type: string}, certificate: {type: string}}
                oneOf: [{required: [token]}, {required: [certificate]}]
              port:
                x-kubernetes-int-or-string: true
                x-kubernetes-validations: [{rule: "type(self) == int ? self > 0 : self.matches('^[a-z]+$')"}]
              memory:
                x-kubernetes-int-or-string: true
                x-kubernetes-validations: [{rule: "type(self) == int || quantity(self).compareTo(quantity('4Gi')) <= 0"}]
              consumers:
                type: array
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, group]
                x-kubernetes-validations: [{rule: "self.map(c, c.weight).sum() <= 100"}]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, group: {type: string, default: main}, weight: {type: integer, default: 1}}
              hosts:
                type: array
                maxItems: 8
                items: {type: string, maxLength: 63}
                x-kubernetes-validations: [{rule: "self.all(a, self.exists_one(b, a.lowerAscii() == b.lowerAscii()))"}]
              zones:
                type: array
                maxItems: 8
                items: {type: string, maxLength: 9}
                x-kubernetes-validations: [{rule: "sets.contains(['a', 'b', 'c'], self)"}]
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              window:
                type: object
                properties: {from: {type: string, format: date-time}, to: {type: string, format: date-time}}
                x-kubernetes-validations: [{rule: self.from < self.to}]
              limits:
                type: object
                properties: {soft: {type: integer}, hard: {type: integer}}
                x-kubernetes-validations: [{rule: "self.?soft.orValue(0) <= self.?hard.orValue(10)"}]
              retention: {type: string, format: duration, x-kubernetes-validations: [{rule: "self <= duration('168h')"}]}
              version: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "semver(self).isGreaterThan(semver('2.9.0'))"}]}
              address: {type: string, maxLength: 39, x-kubernetes-validations: [{rule: "isIP(self) && !ip(self).isLoopback()"}]}
              label: {type: string, maxLength: 63, x-kubernetes-validations: [{rule: "!format.dns1123Label().validate(self).hasValue()"}]}
              path: {type: string, maxLength: 99, x-kubernetes-validations: [{rule: "!('..' in self.split('/'))"}]}
              endpoint: {type: string, maxLength: 99, x-kubernetes-validations: [{rule: "url(self).getPort() in ['', '443']"}]}

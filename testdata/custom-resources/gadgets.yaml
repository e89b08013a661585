# A CRD that uses each schema keyword, and a valid resource that uses each of its fields.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gadgets.test.example.com
spec:
  group: test.example.com
  scope: Namespaced
  names: {kind: Gadget, listKind: GadgetList, plural: gadgets, singular: gadget, shortNames: [gd], categories: [all]}
  conversion: {strategy: None}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
    additionalPrinterColumns:
    - {name: Replicas, type: integer, format: int32, jsonPath: .spec.replicas, priority: 1}
    selectableFields:
    - jsonPath: .spec.mode
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        x-kubernetes-validations:
        - {rule: "!self.metadata.name.startsWith('a.')", fieldPath: .spec, reason: FieldValueForbidden}
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata:
            type: object
            properties:
              name: {type: string, maxLength: 30}
          status:
            type: object
            required: [replicas]
            properties:
              replicas: {type: integer}
              selector: {type: string}
          spec:
            type: object
            required: [mode, title]
            x-kubernetes-validations:
            - rule: "self.?replicas.orValue(0) <= self.limits.most"
              messageExpression: "'at most %d replicas'.format([self.limits.most])"
            - {rule: "!oldSelf.hasValue() || self.mode == oldSelf.value().mode", optionalOldSelf: true, message: immutable}
            properties:
              mode: {type: string, enum: [fast, safe], default: safe}
              title: {type: string, minLength: 2, maxLength: 10, pattern: '^[[:alpha:]]\pL+$', description: A title.}
              replicas: {type: integer, format: int32}
              even: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 1000, exclusiveMaximum: true, multipleOf: 2}
              ratio: {type: number, minimum: 0.5, maximum: 1.5}
              level: {type: integer, enum: [1, 2], nullable: true}
              note: {type: string, nullable: true, default: none}
              enabled: {type: boolean}
              port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[a-z]+$', minimum: 1}
              limits:
                type: object
                default: {}
                properties:
                  most: {type: integer, default: 100}
              source:
                type: object
                oneOf: [{required: [git]}, {required: [image]}]
                not: {required: [git, tag]}
                allOf: [{properties: {image: {minLength: 2}}}]
                properties: {git: {type: string}, image: {type: string}, tag: {type: string}}
              tags:
                type: array
                minItems: 1
                maxItems: 3
                x-kubernetes-list-type: set
                items: {type: string, default: tag}
              pairs:
                type: array
                x-kubernetes-list-type: set
                items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}, b: {type: integer}}}
              ports:
                type: array
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  x-kubernetes-validations:
                  - {rule: self.port >= oldSelf.port}
                  - {rule: self.port != 1000, message: reserved}
                  properties:
                    port: {type: integer}
                    protocol: {type: string, default: TCP}
              weights:
                type: object
                minProperties: 1
                maxProperties: 2
                additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self >= 0}]}
              flags: {type: object, additionalProperties: true}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              settings:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  known: {type: object, properties: {size: {type: integer}}}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              child:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-validations: [{rule: "self.kind != 'a'"}]
                properties:
                  spec: {type: object, properties: {size: {type: integer}}}
              formats:
                type: object
                properties:
                  bsonobjectid: {type: string, format: bsonobjectid}
                  byte: {type: string, format: byte}
                  cidr: {type: string, format: cidr}
                  creditcard: {type: string, format: creditcard}
                  date: {type: string, format: date}
                  datetime: {type: string, format: date-time}
                  duration: {type: string, format: duration}
                  email: {type: string, format: email}
                  hexcolor: {type: string, format: hexcolor}
                  hostname: {type: string, format: hostname}
                  ipv4: {type: string, format: ipv4}
                  ipv6: {type: string, format: ipv6}
                  isbn: {type: string, format: isbn}
                  mac: {type: string, format: mac}
                  rgbcolor: {type: string, format: rgbcolor}
                  shortname: {type: string, format: k8s-short-name}
                  ssn: {type: string, format: ssn}
                  unknown: {type: string, format: color}
                  uri: {type: string, format: uri}
                  uuid: {type: string, format: uuid}
                  uuid4: {type: string, format: uuid4}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: relays.test.k8s.io
  annotations: {api-approved.kubernetes.io: 'https://example.com/approval'}
spec:
  group: test.k8s.io
  scope: Cluster
  preserveUnknownFields: false
  names: {kind: Relay, plural: relays}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: convert, namespace: default, path: /convert, port: 443}
  versions:
  - name: v1beta1
    served: false
    storage: false
    deprecated: true
    deprecationWarning: Use v1.
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        anyOf: [{properties: {hosts: {minItems: 1}}}]
        properties:
          hosts:
            type: array
            maxItems: 100
            x-kubernetes-validations:
            - rule: self.all(a, self.exists_one(b, a == b))
            items: {type: string, maxLength: 253}
          size:
            x-kubernetes-int-or-string: true
            allOf: [{anyOf: [{type: integer}, {type: string}]}, {pattern: '^\d'}]
---
apiVersion: test.example.com/v1
kind: Gadget
metadata:
  name: gadget
  labels: {app: gadget}
  creationTimestamp: null
spec:
  mode: fast
  title: Größe
  replicas: 3
  even: 4
  ratio: 1.25
  level: 1
  note: text
  enabled: true
  port: http
  limits: {most: 5}
  source: {image: web, tag: v1}
  tags: [a, b]
  pairs: [{a: 1, b: 2}, {b: 2, a: 2}]
  ports: [{port: 1}, {port: 2, protocol: TCP}, {port: 2, protocol: UDP}]
  weights: {a: 1, b: 2}
  flags: {a: 1, b: text, c: {}}
  anything: [{a: {b: 1}}]
  settings: {known: {size: 1}, other: {a: 1}}
  template:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: Any_Name, namespace: default, labels: {app: web}, finalizers: [mine]}
    data: {a: b}
  child: {apiVersion: apps/v1, kind: Child, spec: {size: 1}}
  formats:
    bsonobjectid: 507f1f77bcf86cd799439011
    byte: aGk=
    cidr: 10.0.0.0/8
    creditcard: 4111 1111 1111 1111
    date: '2032-02-29'
    datetime: '2030-01-31T12:00:00.5+02:00'
    duration: 3 days
    email: Ops <ops@example.com>
    hexcolor: '#fA0'
    hostname: shop-1.example.com
    ipv4: 10.0.0.1
    ipv6: '2001:db8::a'
    isbn: 978-0321751041
    mac: '00:1a:2b:3c:4d:5e'
    rgbcolor: rgb(0, 128,255)
    shortname: web
    ssn: 123-45-6789
    unknown: red
    uri: 'https://user@example.com:8443/a%20b?c=d'
    uuid: 123e4567-e89b-12d3-a456-426614174000
    uuid4: 9f1b2c3d-4e5f-4a6b-8c7d-0e1f2a3b4c5d
status: {replicas: 1}

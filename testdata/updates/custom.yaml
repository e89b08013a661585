# `before` was stored while the CRD had none of its constraints, so it may break them.
base:
  apiVersion: test.example.com/v1
  kind: Ledger
  metadata: {name: a}
  spec:
    owner: shop
    low: 1
    high: 5
    region: east
    size: 3
    code: abc
    tags: [a, b]
    notes: [{text: a}, {text: b}]
    limits: {daily: 5}
    accounts: [{name: cash, currency: EUR, rate: 1}, {name: bank, currency: USD}]
at: [spec]
cases:
- {after: {size: 4, tags: [c, b, a], limits: {daily: 4, weekly: 9}}}
- {after: {size: 2}, fault: cel-violation size}
- {after: {size: null}}
- {after: {limits: {daily: null}}, fault: wrong-type limits}
- {after: {region: west}, fault: cel-violation region}
- {after: {region: null}, fault: "cel-violation "}
- {before: {region: null}}
- {after: {tier: basic}}
- {after: {tier: gold}, fault: cel-violation tier}
- {before: {tier: gold}, fault: cel-violation tier}
- {after: {tags: [a]}, fault: cel-violation tags}
- {after: {limits: {daily: 6}}, fault: cel-violation limits.daily}
- {after: {accounts: [{name: bank, currency: USD}, {name: loan, currency: GBP}]}}
- {after: {accounts: [{name: bank, currency: EUR}, {name: cash, currency: EUR}]}, fault: "cel-violation accounts[0].currency"}
- {after: {code: a}, fault: cel-violation code}
- {before: {code: a}, after: {code: b}}
- {before: {owner: much-too-long}, after: {owner: much-too-long, size: 4}}
- {before: {owner: much-too-long}, after: {owner: still-too-long}, fault: schema-violation owner}
- {before: {owner: null}, after: {owner: null}}
- {before: {owner: null}, after: {owner: null, size: 4}, fault: schema-violation owner}
- {before: {low: 9}, after: {low: 9}}
- {before: {low: 9}, after: {low: 9, size: 4}, fault: cel-violation low}
- {before: {notes: [{text: "no"}]}, after: {notes: [{text: "no"}], size: 4}}
- {before: {notes: [{text: "no"}]}, after: {notes: [{text: "no"}, {text: a}]}, fault: "cel-violation notes[0]"}
- {before: {accounts: [{name: cash, rate: 20}]}, after: {accounts: [{name: bank}, {name: cash, rate: 20}]}}
---
base: {apiVersion: test.example.com/v1, kind: Ledger, metadata: {name: a}, spec: {tags: [a]}}
at: [spec]
cases:
- {after: {tags: []}}

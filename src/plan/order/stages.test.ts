import { describe, expect, test } from '@jest/globals';
import { inStages } from './stages.ts';

const ref = (apiVersion, kind, name) => ({ apiVersion, kind, name, namespace: '' });
const namesIn = (stages) => stages.map((stage) => stage.map((one) => one.ref.name));
const crd = (name) => ref('apiextensions.k8s.io/v1', 'CustomResourceDefinition', name);

test('CRDs lead the prerequisites, and objects of one kind stay together', () => {
  const refs = [
    ref('apps/v1', 'Deployment', 'operator'),
    ref('a.example.com/v1', 'Widget', 'widget'),
    ref('v1', 'ConfigMap', 'settings'),
    crd('gadgets.b.example.com'),
    ref('apps/v1', 'Deployment', 'web'),
    crd('widgets.a.example.com'),
    ref('v1', 'Namespace', 'team'),
  ];
  expect(namesIn(inStages(refs.map((one) => ({ ref: one }))).stages)).toEqual([
    ['team'],
    ['gadgets.b.example.com', 'widgets.a.example.com', 'settings'],
    ['operator', 'web', 'widget'],
  ]);
});

test('a Service that names its node port or IP goes before those that are given one', () => {
  const service = (name, spec) => ({ ref: ref('v1', 'Service', name), desired: { spec } });
  const { stages } = inStages([
    { ref: ref('apps/v1', 'Deployment', 'web') },
    service('any-port', { type: 'NodePort', ports: [{ port: 80, nodePort: null }] }),
    service('headless', { clusterIP: 'None' }),
    service('port', { ports: [{ port: 80 }, { port: 81, nodePort: 30500 }] }),
    service('health', { healthCheckNodePort: 30501 }),
    service('ip', { clusterIPs: ['10.96.7.7'] }),
  ]);
  expect(namesIn(stages)).toEqual([
    ['port', 'health', 'ip'],
    ['any-port', 'headless', 'web'],
  ]);
});

describe('dependencies', () => {
  const subject = (apiVersion, kind, name, namespace = '') => ({
    ref: { apiVersion, kind, name, namespace },
  });
  const staged = (subjects, ...edges) =>
    inStages(subjects, (one) => edges.filter(([from]) => from === one).map(([, to]) => to));
  const [job, settings] = [
    subject('batch/v1', 'Job', 'job'),
    subject('v1', 'ConfigMap', 'settings', 'team'),
  ];
  const team = subject('v1', 'Namespace', 'team');
  const hook = subject('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'hook');

  test('outrank kinds, and a late Namespace or CRD takes its objects along', () => {
    const [definition, widget] = [
      { ref: crd('widgets.a.example.com') },
      subject('a.example.com/v1', 'Widget', 'widget'),
    ];
    const { stages } = staged(
      [hook, widget, settings, team, definition, job],
      [team, job],
      [definition, job],
    );
    expect(namesIn(stages)).toEqual([
      ['job'],
      ['team'],
      ['widgets.a.example.com', 'settings'],
      ['widget'],
      ['hook'],
    ]);
  });

  test('a webhook goes early only for what depends on it', () => {
    expect(namesIn(staged([hook, job, settings], [settings, hook]).stages)).toEqual([
      ['job'],
      ['hook'],
      ['settings'],
    ]);
  });

  test('a Namespace cannot depend on what is in it', () => {
    expect(staged([team, settings, job], [team, settings]).cyclic).toEqual([team, settings]);
  });

  test('a long chain needs no deep stack', () => {
    const chain = Array.from({ length: 20_000 }, (_, at) => ({
      ...subject('v1', 'Pod', `${at}`),
      at,
    }));
    expect(inStages(chain, ({ at }) => chain.slice(at + 1, at + 2)).stages).toHaveLength(
      chain.length,
    );
  });
});

export { RESOURCE_GROUP_DEFINITION } from './definition.ts';
export {
  declaresInventory,
  INVENTORY_ID,
  INVENTORY_POLICIES,
  inventoryIdOf,
  listedIn,
  OWNING_INVENTORY,
  RESOURCE_GROUP,
  withInventories,
  type Inventory,
} from './inventory.ts';
export {
  decidePrune,
  pruneOrder,
  Remaining,
  type PruneCandidate,
  type PruneDecision,
} from './prune.ts';

import { assert } from "../../base/assert.ts";
import { KeyList } from "./key-list.ts";
import type { Key, KeyRange } from "./keys.ts";

/** Wide nodes leave the collector few objects to visit. */
const MAX_WIDTH = 128;
/** A key's id and offset, spare room in their arrays, and its share of a half-full node. */
export const HEAP_BYTES_PER_KEY = 48;

/**
 * In a leaf, `ids[i]` belongs to `keys[i]`. In a branch, `keys[i]` is an upper bound for `children[i]` and is less
 * than every key in `children[i + 1]`; the last child has none.
 */
class TreeNode {
  keys = new KeyList();
  ids: number[] = [];
  children: TreeNode[] | undefined;
  /** The keys at or below this node that are not deleted. */
  live = 0;
  /** No id at or below this node is higher, whatever its sign. */
  newestId = 0;

  get width(): number {
    return (this.children ?? this.keys).length;
  }

  recount(): this {
    this.live = this.children
      ? this.children.reduce((sum, child) => sum + child.live, 0)
      : this.ids.reduce((sum, id) => sum + liveness(id), 0);
    this.newestId = this.children
      ? this.children.reduce((newest, child) => Math.max(newest, child.newestId), 0)
      : this.ids.reduce((newest, id) => Math.max(newest, Math.abs(id)), 0);
    return this;
  }
}

/**
 * A B+ tree from each key to the id of its newest version, negated if that is a deletion; 0 stands for no version.
 * Each node knows how many live keys it covers and their newest id, so that a range is counted, or found unchanged,
 * without being scanned.
 */
export class KeyIndex {
  /** Deleted keys count until they are removed. */
  size = 0;
  keyBytes = 0;
  #root = new TreeNode();

  get(key: Key): number {
    let node = this.#root;
    while (node.children) node = node.children[node.keys.countBelow(key)]!;
    const at = node.keys.search(key);
    return at >= 0 ? node.ids[at]! : 0;
  }

  /** Returns the id that was there before. An `id` of 0 removes the key. */
  set(key: Key, id: number): number {
    const previous = update(this.#root, key, id);
    const added = Number(id !== 0) - Number(previous !== 0);
    this.size += added;
    this.keyBytes += added * key.length;
    assert(this.#root.live >= 0 && this.#root.live <= this.size, "the live keys are among the index's keys");
    if (this.#root.width > MAX_WIDTH) {
      const root = new TreeNode();
      root.children = [this.#root];
      split(root.recount(), 0);
      this.#root = root;
    }
    while (this.#root.children?.length === 1) this.#root = this.#root.children[0]!;
    return previous;
  }

  /** Gives each live key in the range, in order, the id of a deletion. Much quicker than a `set` for each. */
  markDeleted(range: KeyRange, deletionFor: (id: number) => number): number {
    return range.start < range.end ? markDeleted(this.#root, range, deletionFor) : 0;
  }

  countLive({ start, end }: KeyRange): number {
    return start < end ? this.#countLiveBelow(end) - this.#countLiveBelow(start) : 0;
  }

  /** Whether some key in the range has a version, or a deletion, with this id or a later one. */
  hasIdFrom(range: KeyRange, id: number): boolean {
    return hasIdFrom(this.#root, range, id);
  }

  /** Visits ids in key order for as long as `visit` returns true. The tree must not change meanwhile. */
  scan(range: KeyRange, withDeleted: boolean, visit: (id: number) => boolean): void {
    if (range.start < range.end) scan(this.#root, range, withDeleted, visit);
  }

  #countLiveBelow(key: Key): number {
    let count = 0;
    for (let node = this.#root; ; ) {
      const at = node.keys.countBelow(key);
      if (!node.children) {
        for (let i = 0; i < at; i++) count += liveness(node.ids[i]!);
        return count;
      }
      for (let i = 0; i < at; i++) count += node.children[i]!.live;
      node = node.children[at]!;
    }
  }
}

function liveness(id: number): number {
  return id > 0 ? 1 : 0;
}

function update(node: TreeNode, key: Key, id: number): number {
  const { keys, ids, children } = node;
  const found = keys.search(key);
  const at = found < 0 ? ~found : found;
  let previous = 0;
  if (children) {
    const child = children[at]!;
    previous = update(child, key, id);
    if (child.width > MAX_WIDTH) split(node, at);
    else if (id === 0 && child.width < MAX_WIDTH / 4 && children.length > 1) merge(node, Math.max(at - 1, 0));
  } else if (found >= 0) {
    previous = ids[at]!;
    ids[at] = id;
    if (id === 0) {
      keys.remove(at);
      ids.splice(at, 1);
    }
  } else if (id !== 0) {
    keys.insert(at, key);
    for (let i = ids.length; i > at; i--) ids[i] = ids[i - 1]!;
    ids[at] = id;
  }
  node.live += liveness(id) - liveness(previous);
  node.newestId = Math.max(node.newestId, Math.abs(id));
  return previous;
}

/** Both halves get new arrays, because a shortened array keeps its spare room. */
function split(parent: TreeNode, at: number): void {
  const left = parent.children![at]!;
  const right = new TreeNode();
  const { keys, ids, children } = left;
  const half = left.width >>> 1;
  right.keys = keys.slice(half);
  right.ids = ids.slice(half);
  right.children = children?.slice(half);
  left.keys = keys.slice(0, children ? half - 1 : half);
  left.ids = ids.slice(0, half);
  left.children = children?.slice(0, half);
  const { live } = left;
  assert(left.recount().live + right.recount().live === live, "a node counts the live keys below it");
  parent.keys.insert(at, keys.at(half - 1));
  parent.children!.splice(at + 1, 0, right);
}

/** Joins a child with the next one, and shares their keys out again if they are too many. */
function merge(parent: TreeNode, at: number): void {
  const left = parent.children![at]!;
  const right = parent.children!.splice(at + 1, 1)[0]!;
  if (left.children) left.keys.insert(left.keys.length, parent.keys.at(at));
  for (let i = 0; i < right.keys.length; i++) left.keys.insert(left.keys.length, right.keys.at(i));
  parent.keys.remove(at);
  left.ids = left.ids.concat(right.ids);
  left.children = left.children?.concat(right.children!);
  left.live += right.live;
  left.newestId = Math.max(left.newestId, right.newestId);
  if (left.width > MAX_WIDTH) split(parent, at);
}

function markDeleted(node: TreeNode, range: KeyRange, deletionFor: (id: number) => number): number {
  if (node.live === 0) return 0;
  const { keys, ids, children } = node;
  const from = keys.countBelow(range.start);
  const to = keys.countBelow(range.end);
  let count = 0;
  if (children) {
    for (let i = from; i <= to; i++) {
      count += markDeleted(children[i]!, range, deletionFor);
      node.newestId = Math.max(node.newestId, children[i]!.newestId);
    }
  } else {
    for (let i = from; i < to; i++) {
      if (ids[i]! < 0) continue;
      ids[i] = -deletionFor(ids[i]!);
      node.newestId = Math.max(node.newestId, -ids[i]!);
      count++;
    }
  }
  node.live -= count;
  return count;
}

function hasIdFrom(node: TreeNode, range: KeyRange, id: number): boolean {
  if (node.newestId < id) return false;
  const { keys, ids, children } = node;
  const from = keys.countBelow(range.start);
  const to = keys.countBelow(range.end);
  if (children) {
    for (let i = from; i <= to; i++) if (hasIdFrom(children[i]!, range, id)) return true;
  } else {
    for (let i = from; i < to; i++) if (Math.abs(ids[i]!) >= id) return true;
  }
  return false;
}

/** Returns whether to go on. */
function scan(node: TreeNode, range: KeyRange, withDeleted: boolean, visit: (id: number) => boolean): boolean {
  if (node.live === 0 && !withDeleted) return true;
  const { keys, ids, children } = node;
  const from = keys.countBelow(range.start);
  const to = keys.countBelow(range.end);
  if (children) {
    for (let i = from; i <= to; i++) if (!scan(children[i]!, range, withDeleted, visit)) return false;
  } else {
    for (let i = from; i < to; i++) if ((withDeleted || ids[i]! > 0) && !visit(ids[i]!)) return false;
  }
  return true;
}

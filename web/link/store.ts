import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that components follow with `use`. */
export function createStore<Value>(value: Value) {
  const followers = new Set<(value: Value) => void>();
  function follow(follower: (value: Value) => void) {
    followers.add(follower);
    return () => void followers.delete(follower);
  }
  return {
    follow,
    get: () => value,
    set(next: Value) {
      value = next;
      for (const follower of followers) follower(next);
    },
    use() {
      const [, show] = useState(value);
      useLayoutEffect(() => {
        show(value);
        return follow(show);
      }, []);
      return value;
    },
  };
}

export interface Repository {
  /** The owner's checkout: the source of config and of the files listed under `copy`. */
  root: string;
  /** The git directory that every worktree shares. Muster's own state is in its `muster` folder. */
  gitDir: string;
}

export interface FileChange {
  path: string;
  status: 'added' | 'modified' | 'deleted';
}

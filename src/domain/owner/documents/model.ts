import type { Kind, Stamp } from '../../kind.ts';

export const MOST_DOCUMENT_BYTES = 256 * 1024;
export const DOCUMENT_NAME = /^[a-z0-9][a-z0-9-]{0,59}$/;

/** A page about the project that agents are given. Earlier versions are in its history. */
export interface Document {
  id: string;
  /** 0 until it is written. */
  version: number;
  /** Empty once it is retired. */
  text: string;
  written?: Stamp;
}

export const DOCUMENT: Kind<Document> = {
  prefix: 'doc',
  noun: 'document',
  listedBy: 'muster doc list',
  initial: (id) => ({ id, version: 0, text: '' }),
};

export const DOCUMENTS = { all: 'documents', kept: 'documents:kept' };

export const nameOfDocument = (id: string) => id.slice(DOCUMENT.prefix.length + 1);

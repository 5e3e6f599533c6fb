// What Muster uses of Temporal's SDK, which is not among its dependencies. test/temporal holds the real one to this.

export interface Access {
  address: string;
  apiKey?: string;
  tls?: boolean | { serverNameOverride?: string; serverRootCACertificate?: Buffer; clientCertPair?: Pair };
}

type Pair = { crt: Buffer; key: Buffer };

interface Closable {
  close(): Promise<void>;
}

interface Connection extends Closable {
  withDeadline<Result>(deadline: number, call: () => Promise<Result>): Promise<Result>;
  withAbortSignal<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result>;
  workflowService: {
    describeNamespace(request: { namespace: string }): Promise<{
      namespaceInfo?: { capabilities?: { standaloneActivities?: boolean | null } | null } | null;
    }>;
    recordActivityTaskHeartbeat(request: { namespace: string; taskToken: Uint8Array }): Promise<unknown>;
    describeTaskQueue(request: { namespace: string; taskQueue: { name: string }; taskQueueType: 2 }): Promise<{
      pollers: { identity?: string | null }[];
    }>;
  };
}

interface Handle {
  result(): Promise<unknown>;
  describe(options: { includeOutcome: boolean; includeHeartbeatDetails: boolean }): Promise<{
    status: string | undefined;
    runState?: string;
    getHeartbeatDetails(): Promise<unknown>;
    getResult(): Promise<unknown>;
  }>;
  cancel(reason: string): Promise<void>;
  terminate(reason: string): Promise<void>;
}

interface Activities {
  start(
    type: string,
    options: {
      id: string;
      taskQueue: string;
      args: unknown[];
      startToCloseTimeout: number;
      scheduleToStartTimeout: number;
      retry: { maximumAttempts: number };
      idReusePolicy: 'REJECT_DUPLICATE';
      idConflictPolicy: 'USE_EXISTING';
    },
  ): Promise<unknown>;
  getHandle(id: string): Handle;
}

export type Logger = Record<'log' | 'trace' | 'debug' | 'info' | 'warn' | 'error', () => void>;

/** `Open` and `Native` are the SDK's two kinds of connection. */
export interface Sdk<Open extends Connection = Connection, Native extends Closable = Closable> {
  activity: {
    Context: {
      current(): {
        info: { activityId: string; taskToken: Uint8Array };
        cancellationSignal: AbortSignal;
        heartbeat(details: unknown): void;
      };
    };
  };
  client: {
    Connection: { lazy(options: Access & { interceptors: []; channelArgs: Record<string, number> }): Open };
    Client: new (options: { connection: Open; namespace: string; identity: string }) => { activity: Activities };
  };
  worker: {
    Runtime: {
      install(options: {
        logger: Logger;
        shutdownSignals: [];
        telemetryOptions: { logging: { filter: string; forward: Record<string, never> } };
      }): unknown;
    };
    NativeConnection: { connect(options: Access): Promise<Native> };
    Worker: {
      create(options: {
        connection: Native;
        namespace: string;
        identity: string;
        taskQueue: string;
        activities: object;
        maxConcurrentActivityTaskExecutions: number;
        defaultHeartbeatThrottleInterval: number;
      }): Promise<{ run(): Promise<void>; shutdown(): void; getState(): string }>;
    };
  };
}

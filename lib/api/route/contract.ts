// What a caller may send to a route, and what it gets, read from the route's own module.
// `ApiRoutes` is written from the folders of app/api/v1 by `npm run route-types`.

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Contract<Query = unknown, Body = unknown, Answer = unknown> {
  query: Query;
  body: Body;
  answer: Answer;
}

type Segment<Text extends string> = string extends Text ? '*' : Text;

/** `/tasks/${id}/claim` gives the key of its route, which has a star for the id. */
type Pattern<Path extends string> = Path extends `${infer Head}/${infer Rest}`
  ? `${Segment<Head>}/${Pattern<Rest>}`
  : Segment<Path>;

type ContractAt<M extends Method, Key> = Key extends keyof ApiRoutes
  ? ApiRoutes[Key] extends Record<M, { contract?: infer Found extends Contract }>
    ? Found
    : never
  : never;

type ContractOf<M extends Method, Path extends string> = ContractAt<M, Pattern<Path>>;

/** The path itself where it has a route for the method, and otherwise the compiler's message. */
export type Routed<M extends Method, Path extends string> = Path extends unknown
  ? [ContractOf<M, Path>] extends [never]
    ? `There is no ${M} ${Pattern<NoInfer<Path>>}`
    : Path
  : never;

type Filled<Key> = Key extends `${infer Head}*${infer Rest}`
  ? `${Head}${string}${Filled<Rest>}`
  : Key;

/** The path of any route. */
export type AnyPath = Filled<keyof ApiRoutes>;

/** Text from the address bar. It may stand for any parameter, and the server judges it. */
export type UrlText = string & { readonly isFromUrl: true };

type Sendable<Parsed> = {
  [Name in keyof Parsed]?:
    | (NonNullable<Parsed[Name]> extends object ? string : Parsed[Name])
    | (Name extends 'field' ? string[] : never)
    | UrlText
    | ''
    | null;
};

export type QueryOf<M extends Method, Path extends string> = Sendable<ContractOf<M, Path>['query']>;
export type BodyOf<M extends Method, Path extends string> = ContractOf<M, Path>['body'];
export type AnswerOf<M extends Method, Path extends string> = ContractOf<M, Path>['answer'];

export type ItemOf<Path extends string> =
  AnswerOf<'GET', Path> extends { items: (infer Item)[] } ? Item : never;

type Names<Value> = Value extends unknown ? keyof Value : never;

/** The compiler looks for unknown names in literals only. This finds them in variables too. */
export type Only<Known, Given> = Known & Given & Record<Exclude<Names<Given>, Names<Known>>, never>;

/** With no route there is no body, and it is the path that the compiler should complain of. */
type BodyOrAny<Body> = [Body] extends [never] ? unknown : Body;

/** The arguments after the path. The body may be left out if none of its fields is required. */
export type Sent<M extends Method, Path extends string, Given, Options = unknown> =
  Record<never, never> extends BodyOrAny<BodyOf<M, Path>>
    ? [body?: Only<BodyOf<M, Path>, Given>, options?: Options & { query?: QueryOf<M, Path> }]
    : [body: Only<BodyOf<M, Path>, Given>, options?: Options & { query?: QueryOf<M, Path> }];

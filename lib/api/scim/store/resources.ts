import type { Filter } from 'scim2-parse-filter';
import type { Access } from '@/engine/base/actor';
import { Parameters } from '@/lib/platform/db/parameters';
import { query, queryAny, queryOnce } from '@/lib/platform/db/query';
import type { Profile } from '../syntax/profile';
import { GROUP, USER, type ResourceType } from '../syntax/resource-types';
import { filterSql, type Column } from './filter-sql';

/** Whether `users u` is a real person. To SCIM there are no services, demo accounts or pseudonyms. */
const IS_PERSON = `(u.kind = 'person' AND NOT u.demo
  AND NOT EXISTS (SELECT FROM erasures e WHERE e.pseudonym = u.id)
  AND NOT EXISTS (SELECT FROM erasures e WHERE e.user_id = u.id))`;

/** Somebody whom an admin has reactivated since is there again. */
const IS_DELETED = '(u.scim_deleted AND NOT u.active)';
const IS_LISTED = `(${IS_PERSON} AND NOT ${IS_DELETED})`;
const USER_NAME = 'coalesce(u.scim_name, u.id)';
const EXTERNAL_ID = "(u.scim_profile->>'externalId')";

export interface Reference {
  value: string;
  display: string;
}

export interface UserRow {
  id: string;
  name: string;
  email: string | null;
  active: boolean;
  access: Access;
  manager: string | null;
  created: string;
  /** What the provider last said. */
  profile: Profile | null;
  related?: Reference[] | null;
}

export interface GroupRow {
  id: string;
  name: string;
  externalId: string | null;
  provisioned: boolean;
  related?: Reference[] | null;
}

export interface Table<Row> {
  type: ResourceType;
  name: string;
  alias: string;
  listed: string;
  selected: string;
  /** A person's groups, or a group's members. */
  related: { attribute: string; sql: string };
  columns: Record<string, Column>;
  /** A type only. */
  row?: Row;
}

const references = (alias: string, from: string): string =>
  `(SELECT json_agg(json_build_object('value', ${alias}.id, 'display', ${alias}.name) ORDER BY ${alias}.id) FROM ${from})`;

const ofProfile = (path: string): Column => ({
  sql: `(u.scim_profile #>> '{${path}}')`,
  kind: 'text',
});

/** An address that only its holder vouches for would let them be matched with a colleague. */
const ofAddress = (sql: string, kind: Column['kind']): Column => ({
  sql,
  kind,
  within: (condition) => `(u.email IS NOT NULL AND NOT u.email_unverified AND ${condition})`,
});

const ADDRESS_TYPE = `coalesce(jsonb_path_query_first(u.scim_profile, '$.emails[*] ? (@.value == $address).type',
  jsonb_build_object('address', u.email)) #>> '{}', 'work')`;

export const USERS: Table<UserRow> = {
  type: USER,
  name: 'users',
  alias: 'u',
  listed: IS_LISTED,
  selected: `u.id, u.name, CASE WHEN NOT u.email_unverified THEN u.email END AS email, u.active, u.access,
    u.manager, u.created_at AS created, u.scim_profile AS profile`,
  related: { attribute: 'groups', sql: references('g', 'groups g WHERE g.id = ANY (u.groups)') },
  columns: {
    id: { sql: 'u.id', kind: 'id' },
    userName: { sql: USER_NAME, kind: 'id' },
    externalId: { sql: EXTERNAL_ID, kind: 'exact' },
    displayName: { sql: 'u.name', kind: 'text' },
    'name.givenName': ofProfile('name,givenName'),
    'name.familyName': ofProfile('name,familyName'),
    'emails.value': ofAddress('u.email', 'text'),
    'emails.type': ofAddress(ADDRESS_TYPE, 'text'),
    'emails.primary': ofAddress('true', 'boolean'),
    active: { sql: 'u.active', kind: 'boolean' },
    'manager.value': { sql: 'u.manager', kind: 'id' },
    'groups.value': {
      sql: 'g.id',
      kind: 'id',
      within: (condition) => `u.groups && ARRAY(SELECT g.id FROM groups g WHERE ${condition})`,
    },
  },
};

export const GROUPS: Table<GroupRow> = {
  type: GROUP,
  name: 'groups',
  alias: 'g',
  listed: 'true',
  selected: 'g.id, g.name, g.external_id AS "externalId", g.provisioned',
  related: {
    attribute: 'members',
    sql: references('u', `users u WHERE u.groups @> ARRAY[g.id] AND ${IS_LISTED}`),
  },
  columns: {
    id: { sql: 'g.id', kind: 'id' },
    displayName: { sql: 'g.name', kind: 'text' },
    externalId: { sql: 'g.external_id', kind: 'exact' },
    'members.value': {
      sql: 'u.id',
      kind: 'id',
      within: (condition) =>
        `g.id IN (SELECT unnest(u.groups) FROM users u WHERE ${condition} AND ${IS_LISTED})`,
    },
  },
};

export interface Search {
  filter?: Filter;
  offset?: number;
  limit?: number;
  withRelated?: boolean;
}

function matching(
  { type, name, alias, listed, columns }: Table<unknown>,
  filter: Filter | undefined,
  sql: Parameters,
): string {
  return `${name} ${alias} WHERE ${listed} AND ${filter ? filterSql(type, columns, filter, sql) : 'true'}`;
}

/** The page is cut first, so that the rows before it don't have their members gathered. */
export function findRows<Row extends object>(
  table: Table<Row>,
  { filter, offset = 0, limit = 1, withRelated }: Search,
): Promise<Row[]> {
  const { alias, selected, related } = table;
  const sql = new Parameters();
  return queryOnce<Row>(
    `SELECT ${selected}, ${withRelated ? related.sql : 'NULL'} AS related FROM (
       SELECT ${alias}.* FROM ${matching(table, filter, sql)}
       ORDER BY ${alias}.id OFFSET ${sql.add(offset, 'int8')} LIMIT ${sql.add(limit, 'int8')}
     ) ${alias} ORDER BY ${alias}.id`,
    sql.values,
  );
}

export async function countRows(table: Table<unknown>, filter?: Filter): Promise<number> {
  const sql = new Parameters();
  const [row] = await queryOnce<{ total: number }>(
    `SELECT count(*)::int AS total FROM ${matching(table, filter, sql)}`,
    sql.values,
  );
  return row?.total ?? 0;
}

export async function findBy<Row extends object>(
  table: Table<Row>,
  attrPath: string,
  compValue: string,
  withRelated = false,
): Promise<Row | undefined> {
  return (await findRows(table, { filter: { op: 'eq', attrPath, compValue }, withRelated }))[0];
}

/** The deleted people who had this user name. */
export function findDeleted(userName: string): Promise<UserRow[]> {
  return query<UserRow>(
    `SELECT ${USERS.selected} FROM users u WHERE ${USER_NAME} = $1 AND ${IS_PERSON} AND ${IS_DELETED}
     ORDER BY u.created_at DESC`,
    [userName],
  );
}

/** Whoever else is known to have this address. */
export function findAddressHolders(
  address: string,
  besides: string,
): Promise<{ id: string; isDeleted: boolean }[]> {
  return query(
    `SELECT u.id, ${IS_PERSON} AND ${IS_DELETED} AS "isDeleted" FROM users u
     WHERE lower(u.email) = lower($1) AND u.id <> $2 AND u.kind = 'person' AND NOT u.email_unverified`,
    [address, besides],
  );
}

/** Whether this id is that of something that SCIM doesn't list, and never did. */
export function isReserved(id: string): Promise<boolean> {
  return queryAny(`SELECT FROM users u WHERE u.id = $1 AND NOT ${IS_PERSON}`, [id]);
}

/** The id itself or, if it is taken, the first of `id-2`, `id-3`… that is not. */
export async function freeId({ name }: Table<unknown>, wanted: string): Promise<string> {
  for (let number = 1; ; number++) {
    const id = number === 1 ? wanted : `${wanted.slice(0, 240).toWellFormed()}-${number}`;
    if ((await query(`SELECT FROM ${name} WHERE id = $1`, [id])).length === 0) return id;
  }
}

/** These people and, if a group is given, all its members too. */
export function findMemberships(
  ids: string[],
  group: string | null,
): Promise<{ id: string; groups: string[] }[]> {
  return queryOnce(
    `SELECT u.id, u.groups FROM users u
     WHERE (u.id = ANY ($1) ${group === null ? '' : 'OR u.groups @> ARRAY[$2::text]'}) AND ${IS_LISTED}`,
    group === null ? [ids] : [ids, group],
  );
}

/** Whom a provider means by a manager, which is spelt as ids are. The closest match comes first. */
export async function findManager(named: string): Promise<string | undefined> {
  const ways = [
    'u.id = $1',
    `${USER_NAME} = $1`,
    'lower(u.email) = $1 AND NOT u.email_unverified',
    `lower(${EXTERNAL_ID}) = $1`,
  ].map((way) => `(${way})`);
  const [found] = await query<{ id: string }>(
    `SELECT u.id FROM users u WHERE (${ways.join(' OR ')}) AND ${IS_LISTED}
     ORDER BY ${ways.map((way) => `${way} IS TRUE DESC`)}, u.id LIMIT 1`,
    [named],
  );
  return found?.id;
}

/** Gives this manager to those who wait for one by any of these names. An admin's choice since stays. */
export function claimReports(id: string, names: string[]): Promise<{ id: string }[]> {
  return query(
    `UPDATE users u SET scim_profile = scim_profile || jsonb_build_object('manager', $1::text)
     WHERE scim_profile->>'manager' = ANY ($2) AND manager = scim_profile->>'manager' AND u.id <> $1
       AND ${IS_PERSON} AND NOT EXISTS (SELECT FROM users m WHERE m.id = u.manager) RETURNING id`,
    [id, names],
  );
}

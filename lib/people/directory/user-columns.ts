/** What a `User` has beyond an `Actor`, from `users u`. */
export const PROFILE_COLUMNS = `u.email, u.email_unverified AS "emailUnverified", u.demo,
  u.time_zone AS "timeZone", u.locale,
  u.password_hash IS NOT NULL AS "hasPassword", u.oidc_subject IS NOT NULL AS "singleSignOn"`;

/** Selects a `User` from `users u`. */
export const USER_COLUMNS = `u.id, u.kind, u.name, u.access, u.active, u.groups, ${PROFILE_COLUMNS}`;

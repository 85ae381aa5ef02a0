-- Text without its accents, as `foldText` in lib/db/contains-text.ts makes it, but in its own case.
CREATE FUNCTION plain_letters(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT CASE WHEN octet_length($1) = length($1) THEN $1 ELSE normalize(
    replace(replace(replace(translate(
      regexp_replace(normalize($1, NFD) COLLATE "C", '[\u0300-\u036f]', '', 'g'),
      'øØłŁđĐħĦıςẞÆŒ', 'oOlLdDhHiσßæœ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')
  ) COLLATE "default" END
$$;

-- Building the indexes afresh is far quicker than updating them for every task.
DROP INDEX task_texts_open, task_texts_closed;

UPDATE task_texts x
SET value_text = plain_letters(x.value_text),
  header_text = concat_ws(E'\n', plain_letters(x.header_text), lower(translate(plain_letters(t.process_name),
      'ÐÞŊƏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯҐԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖ',
      'ðþŋəαβγδεζηθικλμνξοπρστυφχψωђєѕіјљњћџабвгдежзиклмнопрстуфхцчшщъыьэюяґաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ') COLLATE "C") COLLATE "default")
    || translate(concat_ws('N', '', t.id, t.instance_id, t.root_instance_id, ''), '0123456789', 'ABCDEFGHIJ')
FROM tasks t WHERE t.id = x.task_id;

CREATE INDEX task_texts_open ON task_texts USING gin (header_text gin_trgm_ops, value_text gin_trgm_ops)
  WITH (gin_pending_list_limit = 512) WHERE open;
CREATE INDEX task_texts_closed ON task_texts USING gin (header_text gin_trgm_ops, value_text gin_trgm_ops)
  WHERE NOT open;

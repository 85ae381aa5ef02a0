-- PostgreSQL parses a trigger's WHEN for every statement, unless its columns rule the trigger out.
CREATE OR REPLACE TRIGGER texts_move AFTER UPDATE OF status ON tasks FOR EACH ROW
  WHEN (OLD.status <> NEW.status) EXECUTE FUNCTION move_task_text();
CREATE OR REPLACE TRIGGER drafts_delete AFTER UPDATE OF status ON tasks FOR EACH ROW
  WHEN (NEW.status <> 'open') EXECUTE FUNCTION delete_drafts();
CREATE OR REPLACE TRIGGER questions_cancel AFTER UPDATE OF status ON tasks FOR EACH ROW
  WHEN (OLD.status = 'open' AND NEW.status <> 'open') EXECUTE FUNCTION cancel_questions();
CREATE OR REPLACE TRIGGER drafts_hand_on AFTER UPDATE OF holder ON tasks FOR EACH ROW
  WHEN (OLD.holder IS NOT NULL AND NEW.holder IS DISTINCT FROM OLD.holder) EXECUTE FUNCTION hand_on_draft();

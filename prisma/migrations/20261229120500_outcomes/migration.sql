-- AlterTable
ALTER TABLE "offboardings" ADD COLUMN "destinations" JSONB;

CREATE INDEX deliveries_failing ON deliveries (id) WHERE status <> 'delivered' AND last_error IS NOT NULL;
CREATE INDEX deliveries_failing_by_distributor ON deliveries (distributor_id)
  WHERE status <> 'delivered' AND last_error IS NOT NULL;

export { readMetrics as GET } from '@/lib/operations/read-metrics';

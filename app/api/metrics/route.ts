export { readMetrics as GET } from '@/lib/installation/health/read-metrics';

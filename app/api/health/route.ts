export { checkHealth as GET } from '@/lib/installation/health/check-health';

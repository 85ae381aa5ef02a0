export { checkHealth as GET } from '@/lib/operations/check-health';

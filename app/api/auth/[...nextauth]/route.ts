export { handleAuth as GET, handleAuth as POST } from '@/lib/auth/handle-auth';

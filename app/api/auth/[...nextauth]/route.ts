export { handleAuth as GET, handleAuth as POST } from '@/lib/people/sign-in/handle-auth';

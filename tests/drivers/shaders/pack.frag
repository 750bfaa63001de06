void main()
{
    pixel = qs_pack_depth(gl_FragCoord.z);
}
